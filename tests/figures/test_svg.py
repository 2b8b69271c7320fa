from xml.etree import ElementTree

from emm.figures import svg
from emm.figures.scene import Scene


def test_a_label_for_screen_readers_stays_text():
    label = '"><script> & more'
    picture = ElementTree.fromstring(svg.themed(Scene(10, 10, []), label))
    assert picture.get("aria-label") == label
