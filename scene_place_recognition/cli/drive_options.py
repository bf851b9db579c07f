"""The arguments that name recordings and their labels, shared by the verbs that read them."""

import click

from .options import PATH, Command

topic_option = click.option("--topic", metavar="TOPIC", help="The camera topic, where a bag has several cameras.")

_recordings_argument = click.argument("recordings", nargs=-1, required=True, metavar="[PLACE=]RECORDING...")
_labels_option = click.option(
    "--labels",
    multiple=True,
    type=PATH,
    metavar="FILE",
    help="Rows of start,end,place (repeat it for each recording), or a YAML file of polygons on the map.",
)


def drive_options(command: Command) -> Command:
    """Add `recordings`, `labels` and `topic`, as `recordings.open_drives` takes them."""
    return _recordings_argument(_labels_option(topic_option(command)))
