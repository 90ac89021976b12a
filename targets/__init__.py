"""One module a harness. Each holds a `TARGET`."""
