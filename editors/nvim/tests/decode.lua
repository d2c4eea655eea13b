local support = require("support")
local contains, equal, text_of = support.contains, support.equal, support.text_of

local SEATS = "services/booking/src/handlers/seats.rs"

local function decoded(command)
  vim.cmd(command)
  equal(vim.fn.bufname(), "brevity://plain-english")
  return text_of(0)
end

local function refusal(command)
  local messages = support.messages_of(function()
    vim.cmd(command)
  end)
  equal({ #messages, vim.fn.winnr("$") }, { 1, 1 })
  return messages[1]
end

local tests = {}

function tests.the_buffer_is_decoded_by_the_attached_client()
  support.open("received.brv")
  local text = decoded("BrevityDecode")
  contains(text, SEATS)
  contains(text, "deploy to production")
  equal(#vim.lsp.get_clients(), 1)
end

function tests.decoding_straight_after_opening_starts_one_server()
  vim.cmd.edit("received.brv")
  contains(decoded("BrevityDecode"), SEATS)
  equal(#vim.lsp.get_clients(), 1)
end

function tests.a_range_is_decoded_in_a_buffer_without_a_client()
  vim.fn.setline(1, { "DO first thing", "DO read H.seats", "DO last thing" })
  local text = decoded("2BrevityDecode")
  contains(text, SEATS)
  equal(text:find("thing"), nil)
  vim.cmd.wincmd("p")
  equal(support.is_attached(), false)
end

function tests.a_register_is_decoded()
  vim.fn.setreg('"', "Please look.\r\nDO read H.seats\r\n")
  contains(decoded('BrevityDecode "'), SEATS)
end

function tests.the_clipboard_is_decoded()
  vim.fn.writefile({ "DO read H.seats" }, "clipboard")
  local copy, paste = { "tee", "clipboard" }, { "cat", "clipboard" }
  vim.g.clipboard = { copy = { ["+"] = copy, ["*"] = copy }, paste = { ["+"] = paste, ["*"] = paste } }
  contains(decoded("BrevityDecode +"), SEATS)
end

function tests.a_paste_is_cleaned_and_its_page_has_colour()
  vim.fn.setreg("a", "▌Stop the release.\n▌NO deploys\n▌DO run itest")
  contains(decoded("BrevityDecode a"), "Undid a gutter")
  local function group_of(pattern)
    assert(vim.fn.search(pattern, "cw") > 0, pattern)
    return vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), 1), "name")
  end
  equal(
    { group_of("^Stop"), group_of("Not allowed"), group_of("Do "), group_of("cargo") },
    { "brevityHeadline", "brevityProhibition", "brevityRequest", "brevityCode" }
  )
  equal(vim.wo.conceallevel, 2)
end

function tests.a_terminal_is_decoded()
  vim.fn.jobstart({ "echo", "DO read H.seats" }, { term = true })
  support.wait_for("the output", function()
    return vim.fn.getline(1) ~= ""
  end)
  contains(decoded("1BrevityDecode"), SEATS)
end

function tests.bytes_that_are_not_utf8_are_decoded()
  vim.fn.setreg("a", "DO read H.seats at the caf\233 ☕")
  local text = decoded("BrevityDecode a")
  contains(text, SEATS)
  contains(text, "☕")
end

function tests.the_buffers_project_comes_before_the_working_directorys()
  vim.fn.mkdir("../a b#é/.brevity", "p")
  vim.fn.writefile({ "quay = the other harbour" }, "../a b#é/.brevity/DICT.md")
  vim.cmd.edit(vim.fn.fnameescape("../a b#é/chat.log"))
  vim.fn.setline(1, "DO sail to quay")
  contains(decoded("BrevityDecode"), "the other harbour")
  vim.cmd("close | edit! ../chat.log")
  vim.fn.setline(1, "DO sail to quay")
  contains(decoded("BrevityDecode"), "the staging site")
end

function tests.a_missing_dictionary_is_noted_above_the_result()
  vim.fn.chdir("..")
  vim.fn.setline(1, "DO read H.seats")
  contains(decoded("BrevityDecode"), "read H.seats")
  assert(vim.fn.getline("$"):find("^Warning: .*DICT%.md"), text_of(0))
end

function tests.the_split_is_read_only_reused_and_closed_by_q()
  vim.go.modeline, vim.go.wrap, vim.wo.wrap = true, false, false
  vim.fn.setline(1, { "vim: tabstop=3", "DO second thing" })
  contains(decoded("vertical 1BrevityDecode"), "vim: tabstop=3")
  vim.cmd("doautocmd BufRead")
  equal(vim.fn.winlayout()[1], "row")
  equal({ vim.bo.buftype, vim.bo.modifiable, vim.bo.tabstop, vim.wo.wrap }, { "nofile", false, 8, true })
  vim.cmd.wincmd("p")
  equal(decoded("2BrevityDecode"):find("tabstop"), nil)
  equal(vim.fn.winnr("$"), 2)
  vim.cmd.normal("q")
  equal({ vim.fn.winnr("$"), vim.fn.getline(2), vim.wo.wrap }, { 1, "DO second thing", false })
end

function tests.a_slip_gets_one_message()
  equal(refusal("BrevityDecode"), "There is no text to decode")
  equal(refusal("BrevityDecode z"), "Register z is empty")
  contains(refusal("BrevityDecode clipboard"), "is not a register")
  contains(refusal("1BrevityDecode a"), "not both")
end

function tests.a_missing_binary_gets_one_message()
  vim.lsp.config("brevity", { cmd = { "./absent" } })
  contains(refusal("edit received.brv"), ":help brevity-install")
  contains(refusal("BrevityDecode"), ":help brevity-install")
end

function tests.a_server_that_exits_at_once_is_reported()
  vim.lsp.config("brevity", { cmd = { "true" } })
  vim.fn.setline(1, "DO read H.seats")
  contains(refusal("BrevityDecode"), "did not start")
end

return tests
