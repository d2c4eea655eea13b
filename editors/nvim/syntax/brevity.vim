" Colours a thread before the server answers, or without one. lua/brevity/colours.lua links the groups.
if exists('b:current_syntax')
  finish
endif

syntax case match
syntax sync minlines=100

syntax match brevityReference /\w\@1<!#\d\+\>/
syntax match brevityActor /\S\@1<!@\w\%([[:alnum:]_./-]*\w\)\?/
syntax match brevityRule /[[:alnum:]_./-]\@1<!R\.\w\%([[:alnum:]_-]*\w\)\?/

" Defines words that count only when they stand alone, unlike in WARN=3, FIX(x) and NO-OP.
function! s:Words(group, before, words) abort
  execute printf('syntax match %s `\v%s%%(%s)\ze%%($|[ \t;]|[:,.]%%($|\s))`', a:group, a:before, a:words)
endfunction

" A verb starts a statement, or follows an actor or a clause. The limits keep long lines fast.
let s:start = '%(^\s*%(- |\d+[.)] )?|;|<%(THEN|ELSE)[,:]? )\s*'
let s:actor = '%(%(\@\S+|\@«[^»]*»|session|owner|coord|me|I|you):@1<! +)?'
let s:leading = '%(' .. s:start .. s:actor .. ')@80<='
let s:anywhere = '%(' .. s:start .. '%(' .. s:actor .. '|%(IF|WHEN|UNTIL|UNLESS) [^;]* ))@200<='

call s:Words('brevityVerb', s:leading, 'MERGED|READY|A\d\d?')
call s:Words('brevityRequest', s:anywhere, 'DO|REPLY|ASK\d{,2}|TELL')
call s:Words('brevityProhibition', s:anywhere, 'DO NOT|NO|HOLD')
call s:Words('brevityVerb', s:anywhere, 'WILL%( NOT)?%( TELL)?|DONE%( TELL)?|GO|DEC|FIX|WARN|WHY|CHK|FILES|OWN')
call s:Words('brevityVerb', s:anywhere, 'ORDER%( BY>)@!|NUM|HDR|ACK|DEF')
call s:Words('brevityCondition', '[^ \t;(]@1<!', 'IF|THEN|ELSE|WHEN|UNTIL|UNLESS')
delfunction s:Words

" An unclosed quote ends with its line. A mark straight after a word is inches, or closes something.
syntax match brevityQuote /«\%([^«»]\|«[^«»]*»\?\)*»\?/
syntax region brevityQuote start=/[[:alnum:]\\']\@1<!"/ skip=/\\"/ end=/"/ end=/$/
syntax region brevityQuote start=/“/ end=/”/ end=/$/
syntax region brevityQuote start=/„/ end=/“/ end=/$/
syntax region brevityCode start=/\z(`\+\)/ end=/\z1/ end=/$/
syntax match brevityUrl `\<https\?://[^ \t«»"<>]*[^ \t«»"<>.,;:)]`
syntax cluster brevityOpaque contains=brevityQuote,brevityCode,brevityUrl

syntax match brevityProse /^\s*>.*/ transparent contains=@brevityOpaque,brevityRule,brevityReference
syntax region brevityCode start=/^\s*```[^`]*$/ end=/^\s*```\+\s*$/ end=/^\ze\s*\~\~\~/

" A headline is for people, unless it starts with a word in capitals, which may be a verb.
syntax match brevityHeadline /\%^\s*\%(\u\u\|[~`<>]\)\@!\S.*/ contains=@brevityOpaque
syntax match brevityHeadline /^\s*\%(\u\u\|[~`<>]\)\@!\S.*/ contained contains=@brevityOpaque
" A fence on the first line is round the whole thread, and holds no code.
syntax match brevitySeparator `^\s*\%(\~\~\~\|</\?cross-session-message\).*` nextgroup=brevityHeadline skipempty
syntax match brevitySeparator /\%^\s*```[^`]*$/ nextgroup=brevityHeadline skipempty

let b:current_syntax = 'brevity'
