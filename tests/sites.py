"""Folders of posts, for the tests of what reads or fills them."""

BODY = """Honey bees cluster in winter to keep their queen warm. The cluster eats stored honey and \
shivers to make heat.

A beekeeper should leave twenty kilos of honey in each hive. Damp kills more colonies than cold.
"""
POST = f"---\ntitle: Bees in winter\n---\n{BODY}"


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder
