local support = require("support")
local contains, equal = support.contains, support.equal

--- Runs the command, and returns the texts of the quickfix list.
local function status(command)
  support.messages_of(function()
    vim.cmd("silent " .. command)
    support.wait_for("the quickfix list", function()
      return vim.bo.buftype == "quickfix"
    end)
  end)
  return vim.tbl_map(function(entry)
    return entry.text
  end, vim.fn.getqflist())
end

local tests = {}

function tests.status_lists_the_deadlock_first_and_leads_to_an_open_request()
  support.open("day.brv")
  local texts = status("BrevityStatus")
  contains(texts[1], "deadlock: HOLD #223 UNTIL #221 MERGED")
  equal(texts[3], "dev owes the request: DO add a regression test to #221")
  contains(texts[#texts], "#223 as last reported: OPEN")
  vim.cmd("silent cc 3")
  equal({ vim.fn.bufname(), vim.fn.getline(".") }, { "day.brv", "DO add a regression test to #221" })
end

function tests.status_of_transcripts_leads_into_their_thread()
  contains(status("BrevityStatus transcripts")[1], "owes the")
  vim.cmd("silent cfirst")
  equal(vim.fn.bufname(), "brevity://transcript")
  contains(vim.fn.getqflist()[1].text, vim.fn.getline("."))
end

function tests.a_thread_shows_its_state_in_hovers_and_jumps_to_what_settled_a_request()
  support.open("day.brv")
  contains(support.hover_on("#221"), "head=d07c18e4f")
  contains(support.hover_on("^DO add a regression"), "Open: dev owes")
  vim.fn.search("^DO add the 06")
  vim.cmd.normal(vim.keycode("<C-]>"))
  contains(vim.fn.getline("."), "DONE add the 06:40 crossing")
  support.wait_for("both sides of the conflict", function()
    return #vim.diagnostic.get(0) == 2
  end)
  equal({ vim.diagnostic.get(0)[1].code, vim.diagnostic.get(0)[2].code }, { "conflict", "conflict" })
end

return tests
