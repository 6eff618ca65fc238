"""Reading a saved picture."""

from itertools import pairwise
from xml.etree.ElementTree import fromstring, tostring

from mendikot_server.web.faces import read_faces

SVG = "{http://www.w3.org/2000/svg}"


def texts_of(svg):
    return [text.text for text in fromstring(svg).iter(f"{SVG}text")]


def faces_in(svg):
    """Name each face by comparing its shapes with those of the page's faces."""

    def shapes(face):
        return b"".join(map(tostring, face))

    names = {shapes(face): view.get("id") for view, face in pairwise(fromstring(read_faces()))}
    return [names[shapes(face)] for face in fromstring(svg).findall(f".//{SVG}svg")]
