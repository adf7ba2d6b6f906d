"""A theme's CSS means to a browser what it meant as the author wrote it."""

CSS = r"""
/* A private note. */
.chapter { color: blue; blockquote :first-child { color: red } a:hover , & :is(p , li) > b { top: 0 } }
@layer mine { .chapter :first-child { margin : 0 !important } }
@layer one, two;
@container card (width > 20em) and style(--list: a,  b) { p :not(i) { top: 1px } }
@scope (.chapter :first-child) to (li > b) { :scope :last-child { top: 2px; } }
@supports selector(a :focus) and (not (top: 0)) {
  @media (400px <= width) { li:nth-child(2n + 1) { top: 3px } }
}
@starting-style { dialog :focus { opacity: 0 } }
h1 { width: calc( 100% - (2 * 1em) + -1px ); margin: 0 -1px; font: 1em / 2 Times  New Roman , serif }
h2::after { content: "a ,  b : { ; } /* kept */ \" " ' ) ; ' ; }
h3 { --list: a,  b; --empty: ; --block: { a : b ; c }; --time: 12 : 30; top: 4px }
h4 { background: url( data:image/gif;base64,AA/*AA*/ ) }
.\31  b , .a\  i , .b\,  u , [title="a > b"  i] :focus { top: 5px }
.c/* joined */.d , .e /* apart */ .f { margin: 1px/**/2px }
.g　.h , .i  { top: 6px }
a: hover { top: 7px }
h5 { content: "never closed
; top: 8px }
"""
READ = r"""css => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return [...sheet.cssRules].map(rule => rule.cssText);
}"""


def test_the_browser_reads_the_same_rules(read):
    page = read({"story.yaml": "theme: mine", "start.md": "Rain.", "../themes/mine/theme.css": CSS})
    written = page.evaluate(READ, CSS)
    shipped = page.locator("head > style").first.text_content()
    assert len(written) == 15
    assert page.evaluate(READ, shipped)[-len(written) :] == written
    assert "private note" not in shipped
    assert "blockquote :first-child{color:red}" in shipped
