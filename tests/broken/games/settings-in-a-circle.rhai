const LOW = HIGH - 1;
const HIGH = LOW + 1;
const TARGET = HIGH;
