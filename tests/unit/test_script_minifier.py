"""A minified script does what it did. The browser tests all run the minified runtime too."""

import pytest
from py_mini_racer import MiniRacer

from ssg.render.script_minifier import minify_script

BODIES = [
    # What only looks like a variable.
    "if(apple)/apple/.test('apple')&&pear.push(apple);return pear",
    "return[{apple},{apple:1,b:apple},{[apple]:1},{...{apple}},{a:1}?.apple,`apple${apple}${`${apple}é`}`]",
    "return Object.keys({apple(){},get pear(){return 1},*[apple](apple){}})",
    "class Elm extends Object{apple=apple;static pear=2;fig(){return apple}}return[new Elm,new Elm().fig()]",
    "apple:for(const fig of pear){continue apple;}return apple",
    # Patterns.
    "const{fig,plum=apple,a:[date=apple,...rest],[apple]:lime}={fig:1,a:[],3:4};return[fig,plum,date,rest,lime]",
    "let fig,plum;({fig,plum=apple}={fig:1});for(fig of[5]);return[fig,plum]",
    "const{fig=(plum=>plum+apple)(1),lime=[apple]}={};return[fig,lime]",
    # Scopes.
    "const fig=(unused,other)=>{const plum=1,lime=2;return plum+lime};return fig()",
    "try{throw 1}catch(unused){const fig=2;return fig}",
    "{const Math=1;pear.push(Math)}return[Math.abs(-1),pear]",
    "return[e,t,n,(fig=>[fig,e,t])(1)]",
    "const fig=(plum=apple)=>{const apple=9;return[plum,apple]};return fig()",
    "return fig(2);function fig(plum){return plum?fig(plum-1)+apple:0}",
    "const fig=function apple(plum){return plum?apple(0):7};return[fig(1),apple]",
    "for(let apple=0;apple<2;apple++){const fig=apple;pear.push(fig)}return[pear,apple]",
    "for(const[fig,apple]of[[1,2]])pear.push(fig,apple);return[pear,apple]",
    "switch(apple){case 3:const apple=4;return apple}",
    "const fig=class apple{static plum(){return typeof apple}};return[fig.plum(),apple]",
    # Punctuation.
    "if(apple){if(!apple);}return[[1,,].length,[,].length,[1,].length,Math.max(1,2,)]",
    "const fig=(apple,4),plum=()=>({apple}),lime=(apple+1)*2;return([(fig),(plum)(),(pear).length,lime])",
    "try{return(pear.fig?.plum).lime}catch{return(apple)}",
    "const fig=()=>Array;return[new(fig())(2).length,(1).toFixed(1),(()=>(apple?1:2))()]",
    "const fig=()=>{}\npear.push(1);return pear",
    "const fig=1;let[plum]=[2];const{lime}={lime:3};return[fig,plum,lime]",
    "const fig=1;for(let plum=0;plum<1;){let lime=plum++;}return fig",
    "return[(fig)=>fig,async(fig)=>fig,(fig=1)=>fig].map((plum)=>plum.length)",
]


def test_the_same_results():
    with MiniRacer() as context:
        context.eval("globalThis.e='e';globalThis.t='t';globalThis.n='n'")
        for body in BODIES:
            script = f'JSON.stringify((()=>{{"use strict";const apple=3,pear=[0],quince=0;{body}}})())'
            small = minify_script(script)
            assert "quince" not in small
            assert context.eval(small) == context.eval(script), small


@pytest.mark.parametrize("script", ["(()=>{var apple})()", "(()=>{"])
def test_what_it_cannot_read_is_refused(script):
    with pytest.raises(ValueError, match="the script"):
        minify_script(script)
