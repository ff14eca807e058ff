import re

from drf_spectacular.openapi import AutoSchema


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        """The method and the whole path, so that a list and one of its items never share a name."""
        return "_".join([self.method.lower(), *re.findall(r"\w+", self.path)[1:]])
