"""Lists all that a checkout asks for, by going through a sync that writes, runs and fetches nothing."""

from __future__ import annotations

import os

from agnostic_ai.base.approvals import Request, surveying
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.load import load, load_manifests
from agnostic_ai.settings.powers import VAULT_PATH, filter_requests, requests_of, value_at, vault_request
from agnostic_ai.source.manifest import Manifests
from agnostic_ai.source.packs.fetch import pack_request
from agnostic_ai.source.packs.lock import read_pins
from agnostic_ai.sync.desired.selection import Filters, select_targets
from agnostic_ai.sync.desired.wanted import gather
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.records import read_records


def requests_in(workspace: Workspace) -> list[Request]:
    boundary = Boundary(workspace)
    with surveying() as requests:
        manifests = load_manifests(workspace)
        requests.extend(requests_of(boundary, manifests.personal.data, manifests.local))
        requests.extend(filter(None, [_vault_request(boundary, manifests)]))
        requests.extend(filter(None, (pack_request(boundary, pin) for pin in read_pins(workspace))))
        requests.extend(filter_requests(boundary.git))
        source = load(workspace, "never")
        disk = Disk(workspace, source.elsewhere)
        records = read_records(disk)
        gather(disk, records, source, select_targets(workspace, source, records, Filters()))
    return sorted(set(requests))


def _vault_request(boundary: Boundary, manifests: Manifests) -> Request | None:
    named = value_at(manifests.personal.data, VAULT_PATH)
    if not named:
        return vault_request(boundary, boundary.workspace.source / "vault")
    if named == value_at(manifests.local, VAULT_PATH) and boundary.has_own_local_manifest:
        return None
    return vault_request(boundary, boundary.workspace.root / os.path.expanduser(named))
