import pkgutil
from importlib import import_module

import pytest

from agnostic_ai import handlers
from agnostic_ai.base.resources import resource
from agnostic_ai.handlers._contract import Handler
from agnostic_ai.model.events import COMMON_EVENTS

NAMES = [module.name for module in pkgutil.iter_modules(handlers.__path__) if not module.name.startswith("_")]


@pytest.mark.parametrize("name", NAMES)
def test_each_handler_defines_the_whole_contract(name):
    handler = import_module(f"agnostic_ai.handlers.{name}")
    members = {member for member in vars(Handler) if not member.startswith("_")}
    assert members <= vars(handler).keys()
    assert handler.EVENT in COMMON_EVENTS
    assert isinstance(handler.FLAGS, tuple)
    assert (resource("builtins") / handler.BUILTIN).is_dir()
