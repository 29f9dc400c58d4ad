"""What the methods of commands and of questions share: their signatures and their comments."""

from dataclasses import dataclass

from .csharp_parameters import Parameter
from .csharp_source import Links, block, documentation, with_list


@dataclass(frozen=True)
class Method:
    start: str  # Its signature, up to the parameters.
    parameters: list[Parameter]
    help: str
    returns: str
    body: str

    def text(self, links: Links) -> str:
        names = {each.key: each.name.removeprefix("@") for each in self.parameters}
        links = {**links, **{f"`{key}`": f'<paramref name="{name}"/>'
                             for key, name in names.items()}}
        comments = [documentation("summary", self.help, links)]
        comments += [documentation(f'param name="{names[each.key]}"', each.help, links)
                     for each in self.parameters]
        comments += [documentation("returns", self.returns, links)] if self.returns else []
        return "".join(comments) + block(with_list(self.start, map(str, self.parameters)),
                                         self.body)
