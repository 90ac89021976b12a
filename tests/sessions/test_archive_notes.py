def test_a_note_that_looks_like_a_half_written_turn_is_backed_up(chat):
    chat.say("One", "Two")
    chat.hook("archive")
    first = chat.archive.read_bytes()
    chat.say("Three", "Four")
    chat.hook("archive")
    heading = chat.archive.read_bytes()[len(first) :].partition(b"Three")[0]
    chat.archive.write_bytes(first + heading + b"MY_NOTE\n")
    chat.hook("archive")
    assert chat.archived() == ["One", "Two", "Three", "Four"]
    [copy] = (chat.project / ".agnostic-ai/local/backups/memory").iterdir()
    assert copy.read_bytes() == heading + b"MY_NOTE\n"
