" Colours a decoded page. lua/brevity/colours.lua links the groups.
if exists('b:current_syntax')
  finish
endif

syntax case match

" A row has its label in the margin, after two spaces.
syntax match brevityLabel /^  \zs\u\S*\%( \l\+\)\=/
syntax match brevityRequest /^  \zs\%(Do\|Conditional\|Pass on\|Reply\|Question\)\ze /
syntax match brevityProhibition /^  \zsNot allowed\ze /
syntax match brevityCondition /^  \zs\%(On hold\|Correction\|Warning\|Status\)\ze /
syntax match brevitySuccess /^  \zs\%(Done\|Go-ahead\|Merged\|Ready\)\ze /
syntax match brevityRequest /^  \zs\u[a-z -]*, \u\l*\%( \l\+\)\=/

syntax match brevityHeadline /^[^ -].*/
syntax match brevityLabel /^\%(.\{1,200} → \|From \|To \).*\ze\n\S/
syntax match brevitySeparator /^---$/
syntax match brevityLabel /^A message is not approval:.*/
syntax match brevityQuote /«[^«»]*»/
syntax region brevityCode matchgroup=brevityLabel start=/\z(`\+\)/ end=/\z1/ oneline concealends

let b:current_syntax = 'brevity-english'
