"""Code that stands in for a real parser agrees with it."""

import mistune
import pytest
from mistune.plugins.formatting import strikethrough
from py_mini_racer import MiniRacer
from robustness.mutation import choosers

from ssg.render.shortening import shorten
from ssg.syntax.quick_inline import quick_inline

PLAIN = [*"ab1é山  \n.,;:!?()\"“”'’-—&#>$€😀\t\xa0\u2003\u0301\x1c\x85", "&amp;", "&#42;", "http://a.b"]
MARKS = [*"**[]()!_", "**", "](", "![", "](a.md)"]


def prose(chooser):
    def words():
        return "".join(chooser.choices(PLAIN, k=chooser.randrange(3)))

    def piece():
        url = "".join(chooser.choices("a./#_-1", k=chooser.randrange(1, 4)))
        forms = (f"*a{words()}*", f"**a{words()}**", f"*{words()}*", f"[{words()}]({url})", words(), " ")
        return chooser.choice((*forms, " ", chooser.choice(MARKS)))

    return "".join(piece() for _ in range(chooser.randrange(1, 7)))


def test_quick_inline_writes_what_mistune_would():
    markdown = mistune.create_markdown(escape=False, plugins=[strikethrough])
    state, kinds = mistune.BlockState(), set()
    for text in map(prose, choosers(15_000)):
        if tokens := quick_inline(text):
            expected = markdown.renderer(markdown.inline(text, state.env), state)
            assert markdown.renderer(tokens, state) == expected, text
            kinds.update(token["type"] for token in tokens)
    assert kinds == {"text", "emphasis", "strong", "link"}


SCRIPTS = [
    "return{apple}",
    "return{apple:1,b:apple}",
    "return[{a:1}.apple,{a:1}?.apple,[...[apple]],{...{b:apple}}]",
    "return{[apple]:1}",
    "return[\"apple\",'apple\\'apple',`apple${apple}apple${`${{a:apple}.a}`}`,`\\${apple}`]",
    'return["apple".replace(/apple[/"]?/,apple),apple/2/apple]',
    'return/apple/.test("apple")',
    "return 1+/apple/.source",
    "let apples=4;return apples++/apple/2",
    "const{apple:a}=JSON.parse('{\"apple\":1}');return a",
    "return(({apple})=>apple)(JSON.parse('{\"apple\":1}'))",
    "return[1].map(a=>{return apple,a?apple:{apple}})",
    "return{apple(){return 1}}.apple()",
    "return{get apple(){return 1}}",
    "return Object.keys({set apple(a){}})",
    "return Object.keys({*apple(){}})",
    "return Object.keys({async apple(){}})",
    "class B{apple(){return 1}}return new B().apple()",
    "class B extends Object{a=1;static apple=2}return B.apple",
    "try{throw{apple}}catch(a){return a}",
    "for(var{apple:a}of[JSON.parse('{\"apple\":1}')])return a",
    "const A=1,$apple=2;return A+$apple+apple",
    "switch(3){case apple:{return apple}}",
]


@pytest.mark.parametrize("body", SCRIPTS)
def test_a_shortened_script_gives_the_same_result(body):
    script = f"JSON.stringify((()=>{{const apple=3,pear=1;{body};pear}})())"
    short = shorten(script, {"apple", "pear"})
    assert "pear" not in short
    with MiniRacer() as context:
        assert context.eval(short) == context.eval(script)
