"""How a harness lays out its files. Render, import, doctor and memory all ask here."""
