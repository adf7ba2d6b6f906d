"""What a page weighs apart from the author's own words, pictures and sound."""

import gzip
import re

_MEDIA = re.compile(r'<noscript id="/media/.*?</noscript>', re.S)
_CHAPTER = re.compile(r"<article\b.*?</article>", re.S)
_TEXT = re.compile(r'(?<=>)[^<]+|(?<= alt=")[^"]+')


def weight_without_prose(page):
    """In bytes, gzipped. The chapters' markup and rules count."""
    bare = _CHAPTER.sub(lambda chapter: _TEXT.sub("", chapter[0]), _MEDIA.sub("", page))
    return len(gzip.compress(bare.encode()))
