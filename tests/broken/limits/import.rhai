import "import.rhai" as again;
