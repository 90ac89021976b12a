"""The parts from which a harness's transcript reader is built."""
