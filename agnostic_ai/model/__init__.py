"""The types that the layers share: specs, the Target contract and outputs. Nothing here does input or output."""
