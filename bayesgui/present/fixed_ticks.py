"""Why a column's box on the Columns tab cannot be changed."""

from bayesgui.workflow.studying.study import Study


def why_tick_is_fixed(study: Study, name: str) -> str:
    """Empty when it can be."""
    if study.roles.role_of[name] == "outcome":
        return f"{name} is what you are predicting. To change that, use the question at the top."
    unused = study.roles.unused.get(name)
    if unused and not unused.can_be_overruled:
        return f"{name} cannot be used. {unused.value[1]}"
    return ""
