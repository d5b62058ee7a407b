local json = require("statewick.json")
local lists = require("statewick.lists")
local mended = require("statewick.unicode").mended

local LONGEST_MESSAGE = 16 * 1024 * 1024
local MOST_UNSENT = 2 * LONGEST_MESSAGE
---A longer text is offered in pieces, so that a slow editor does not cost a copy of it in each frame.
local LONGEST_WRITE = 64 * 1024
-- These are in seconds, which is all that plain Lua's clock tells.
local REDIAL_AFTER = 1
---The editor speaks every second.
local LONGEST_SILENCE = 5
---The game's own stall is not the editor's silence.
local LONGEST_GAP = 1

---None of its methods may wait.
---@class statewick.Transport
---@field open fun(self: any) Begins to dial.
---@field read fun(self: any): string? What has come, which may be empty. Nil once it has failed or closed.
---@field write fun(self: any, data: string): integer How many bytes it took.
---@field close fun(self: any)

---Carries lines of JSON to the editor and back. It dials again whenever the editor is gone, and never waits.
---@class statewick.Channel
---@field transport statewick.Transport
---@field hello table
---@field obey fun(message: table)
---@field on_lost fun()
---@field is_open boolean
---@field is_welcome boolean
---@field waiting string[] The lines that go out after `sending`.
---@field sending string
---@field sent integer How much of `sending` has gone.
---@field unsent_bytes integer
---@field unfinished string[] The pieces of a line that has not ended yet.
---@field unfinished_bytes integer
---@field polled_at integer
---@field silence number Since the editor last spoke; or while closed, since it was lost.
---@field last_complaint? string
local Channel = {}
Channel.__index = Channel

---@type fun(message: table): string
local function line_of(message)
    return mended(json.encode(message)) .. "\n"
end

---@param transport statewick.Transport
---@param hello table
---@param obey fun(message: table)
---@param on_lost fun()
---@return statewick.Channel
function Channel.new(transport, hello, obey, on_lost)
    local self = setmetatable({
        transport = transport, hello = hello, obey = obey, on_lost = on_lost, polled_at = os.time(),
        silence = REDIAL_AFTER,
    }, Channel)
    self:clear()
    return self
end

function Channel:clear()
    self.is_open, self.is_welcome = false, false
    self.waiting, self.sending, self.sent, self.unsent_bytes = {}, "", 0, 0
    self.unfinished, self.unfinished_bytes = {}, 0
end

---@param line string UTF-8, with its line feed.
function Channel:enqueue(line)
    self.waiting[#self.waiting + 1] = line
    self.unsent_bytes = self.unsent_bytes + #line
end

---@param message table It is dropped unless the editor is there.
function Channel:send(message)
    self:send_line(line_of(message))
end

---For the messages that are sent so often that they are spelled by hand.
---@param line string UTF-8, with its line feed.
function Channel:send_line(line)
    if self.is_welcome then
        self:enqueue(line)
    end
end

---@return boolean has_all_gone
function Channel:flush()
    while self.unsent_bytes > 0 do
        if self.sent == #self.sending then
            self.sending, self.sent = table.concat(self.waiting), 0
            lists.truncate(self.waiting, 0)
        end
        local piece = self.sending:sub(self.sent + 1, self.sent + LONGEST_WRITE)
        local taken = self.transport:write(piece)
        self.sent, self.unsent_bytes = self.sent + taken, self.unsent_bytes - taken
        if taken < #piece then
            return false
        end
    end
    return true
end

---@return boolean
function Channel:is_behind()
    return self.is_welcome and not self:flush()
end

function Channel:receive()
    local now = os.time()
    self.silence = self.silence + math.min(math.max(os.difftime(now, self.polled_at), 0), LONGEST_GAP)
    self.polled_at = now
    if not self.is_open then
        self:redial_if_due()
        return
    end
    local text = self.transport:read()
    if text and text ~= "" then
        self.silence = 0
        self:take(text)
    end
    if self.silence > LONGEST_SILENCE or self.unsent_bytes > MOST_UNSENT then
        self:give_up(self.is_welcome and "the editor does not answer, so the game goes on without it" or nil)
    elseif not text then
        self:close()
    end
end

function Channel:close()
    local was_welcome = self.is_welcome
    if self.is_open then
        self.transport:close()
    end
    self:clear()
    self.silence = 0
    if was_welcome then
        self.on_lost()
    end
end

function Channel:redial_if_due()
    if self.silence >= REDIAL_AFTER then
        self.silence, self.is_open = 0, true
        self.transport:open()
        self:enqueue(line_of(self.hello))
    end
end

---@param text string It may end anywhere, even inside a character.
function Channel:take(text)
    local at = 1
    while self.is_open and at <= #text do
        local line_end = text:find("\n", at, true)
        local piece = text:sub(at, line_end and line_end - 1)
        at = at + #piece + 1
        table.insert(self.unfinished, piece)
        self.unfinished_bytes = self.unfinished_bytes + #piece
        if self.unfinished_bytes > LONGEST_MESSAGE then
            self:give_up("the editor sent a message of more than 16 MiB")
        elseif line_end then
            local line = table.concat(self.unfinished)
            self.unfinished, self.unfinished_bytes = {}, 0
            self:take_line(line)
        end
    end
end

---@param line string
function Channel:take_line(line)
    local is_json, message = pcall(json.decode, mended(line))
    if not (is_json and json.is_object(message) and type(message.type) == "string") then
        self:give_up("the editor sent what is no message")
    elseif message.type == "refused" then
        self:give_up("the editor refused the game: " .. tostring(message.message))
    elseif self.is_welcome or message.type == "welcome" then
        self.is_welcome, self.last_complaint = true, nil
        -- Nothing that the editor asks for may end the game.
        local succeeded, raised = pcall(self.obey, message)
        if not succeeded then
            print(("Statewick's link: the editor's '%s' failed: %s"):format(message.type, tostring(raised)))
        end
    end
end

---@param complaint? string It is printed once, however often the link is dialled again.
function Channel:give_up(complaint)
    if complaint and complaint ~= self.last_complaint then
        self.last_complaint = complaint
        print("Statewick's link: " .. complaint)
    end
    self:close()
end

return Channel
