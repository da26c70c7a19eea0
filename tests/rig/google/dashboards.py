"""Cloud Monitoring dashboards."""

from .calls import handles, last

DASHBOARDS = "monitoring.projects.dashboards"


@handles(DASHBOARDS, "create patch")
def write(state, call):
    if call.verb == "create":
        state.create(call, f"dashboard-{next(state.serial)}", {})
    dashboard = state.get(call.path)
    name = f"projects/{state.project_number(call.project)}/dashboards/{last(call.path)}"
    dashboard.clear()
    dashboard.update(without_zeros(call.body), name=name, etag=str(next(state.serial)))
    return dashboard


def without_zeros(value):
    """Google leaves out zero values, so a dashboard that spells them out never settles."""
    if isinstance(value, dict):
        return {key: without_zeros(each) for key, each in value.items() if each not in (0, "", [])}
    return [without_zeros(each) for each in value] if isinstance(value, list) else value


@handles(DASHBOARDS, "get")
def get(state, call):
    return state.get(call.path)


@handles(DASHBOARDS, "delete")
def delete(state, call):
    state.remove(call.path)
    return {}
