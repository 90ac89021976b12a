"""Takes over what the Go program of the same name wrote, so that sync doubles nothing.

`marks` recognises its text, `go_program` finds its files, and `takeover` turns those into records of ours.
"""
