"""One reader of transcripts a harness. They stand apart from the targets so that hooks load no renderer."""
