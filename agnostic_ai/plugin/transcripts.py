"""All that a transcript reader needs. Hooks import this module, so it loads nothing of render."""

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.personal import tool_home
from agnostic_ai.sessions import tool_calls
from agnostic_ai.sessions.database import is_database, opened_database
from agnostic_ai.sessions.json_lines import UNKNOWN_SHAPE, JsonLines
from agnostic_ai.sessions.record_files import Record, parse_record, under
from agnostic_ai.sessions.steps import (
    FAILED,
    FINISHED,
    INTERRUPTED,
    PENDING,
    Activity,
    Alias,
    Command,
    Edit,
    Message,
    Plan,
    Question,
    Reading,
    Result,
    Step,
    Stop,
    Summary,
    Task,
    Tasks,
    stop_on_error,
)
from agnostic_ai.sessions.tool_calls import Call, Tools, call_step, exit_status
from agnostic_ai.sessions.transcripts import (
    Batch,
    Position,
    Reader,
    Transcript,
    WorkReader,
    blocks_of,
    message,
    text_of,
    texts_of,
    typed_text,
)

__all__ = ['InputError', 'tool_home', 'tool_calls', 'is_database', 'opened_database', 'UNKNOWN_SHAPE', 'JsonLines', 'Record', 'parse_record', 'under', 'FAILED', 'FINISHED', 'INTERRUPTED', 'PENDING', 'Activity', 'Alias', 'Command', 'Edit', 'Message', 'Plan', 'Question', 'Reading', 'Result', 'Step', 'Stop', 'Summary', 'Task', 'Tasks', 'stop_on_error', 'Call', 'Tools', 'call_step', 'exit_status', 'Batch', 'Position', 'Reader', 'Transcript', 'WorkReader', 'blocks_of', 'message', 'text_of', 'texts_of', 'typed_text',]
