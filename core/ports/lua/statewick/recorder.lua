local INT_MAX = require("statewick.values").INT_MAX
local callbacks = require("statewick.callbacks")
local checkpoint = require("statewick.checkpoint")
local entries = require("statewick.entries")
local lists = require("statewick.lists")
local luajit = require("statewick.luajit")
local tapes = require("statewick.tape")
local words = require("statewick.scenario_words")

local CALL, LENGTH, ROOM, add, put = tapes.CALL, tapes.LENGTH, tapes.ROOM, tapes.add, tapes.put

---What a save counts for against the limit.
local LINES_OF_A_SAVE = 20
---On a reel. Most take one.
local PLACES_OF_A_LINE = 1.4

---@class statewick.Breakpoints
---@field chart any
---@field machine any Nil for any.
---@field states table<string, true>
---@field transitions table<string, true>
---@field events table<string, true>
---@field on_hit fun(context: statewick.Context)

---Writes down what a machine is told, so that the same run can be played again as a scenario.
---A call's own line comes after the lines for what happened inside it, so it is written only once the call is over.
---A call that no scenario can say is left out, and a checkpoint takes its place.
---@class statewick.Recorder
---@field context statewick.Context
---@field limit number
---@field is_kept boolean Whether the game asked for the recording, and not only the link.
---@field tape statewick.Tape
---@field reel statewick.Reel|false The tape's. False until the machine is first at rest.
---@field checkpoint_length integer Of the one with which that reel begins.
---@field older statewick.Reel|false
---@field older_length integer
---@field sent_reel statewick.Reel|false With `sent_length`, how far the link has read.
---@field sent_length integer
---@field moves integer
---@field breakpoints statewick.Breakpoints|false
---@field translations table<string, string>|false
---@field is_lost boolean
---@field has_own_draw boolean
---@field faults {message: string, is_own: boolean}[]|false
---@field resumed "free"|"bound"|false While a task goes on from a yield: whether its next input can stand alone.
local Recorder = {}
Recorder.__index = Recorder

Recorder.USUAL_LIMIT = 10000

---@type fun(lines: string[]): string
local function joined(lines)
    return #lines > 0 and table.concat(lines, "\n") .. "\n" or ""
end

---@type fun(call: string|integer): string
local function line_of(call)
    return type(call) == "string" and call or words.wait_line(call --[[@as integer]])
end

---Begins to record a machine.
---@param context statewick.Context
---@param limit number
---@return statewick.Recorder
function Recorder.new(context, limit)
    local self = setmetatable({
        context = context, limit = limit, is_kept = false, tape = tapes.new(context), reel = false,
        checkpoint_length = 0, older = false, older_length = 0, sent_reel = false, sent_length = 0, moves = 0,
        breakpoints = false, translations = false, is_lost = true, has_own_draw = false, faults = false,
        resumed = false,
    }, Recorder)
    luajit.allow_more_code()
    context:set_recorder(self)
    if not context.is_in_call then
        self:settle()
    end
    return self
end

---@param limit number
function Recorder:keep(limit)
    self.tape[ROOM] = self.tape[ROOM] + (limit - self.limit) / 2
    self.limit, self.is_kept = limit, true
end

---Forgets the past, which another version of the chart would not play alike.
function Recorder:restart()
    self.tape, self.reel, self.older, self.sent_reel = tapes.new(self.context), false, false, false
    self.faults, self.is_lost = false, true
    self.context:set_recorder(self)
end

---The call in progress holds what a scenario cannot say.
function Recorder:lose()
    self.is_lost = true
    self.context:stir()
end

---@param holds any
function Recorder:lose_unless(holds)
    if not holds then
        self:lose()
    end
end

---Comes before an input takes effect.
---@param call string|integer|false A line, the length of a wait, or false if the game is only told something.
function Recorder:input(call)
    if not self.context.is_in_call then
        self:begin_call(call)
    elseif call and self.resumed then
        self:add_from_task(line_of(call))
    elseif call then
        self:add_inside(line_of(call))
    end
end

---@param milliseconds integer
function Recorder:wait(milliseconds)
    self:input(milliseconds)
    self:lose_unless(milliseconds <= INT_MAX)
end

---@param event statewick.Event
---@param params statewick.Value[]
---@param sender string|false
function Recorder:send(event, params, sender)
    if self.context.is_in_call then
        self:input(words.send_line(event, params, sender))
    else
        self:hold(entries.send)
        put(self.tape, event)
        put(self.tape, sender)
    end
    self:lose_unless(words.can_be_written(sender))
    for position = 1, #event.params do
        self:lose_unless(words.can_be_written(params[position]))
        if not self.context.is_in_call then
            put(self.tape, params[position])
        end
    end
end

---@param verb "set"|"setup"
---@param variable statewick.Field
---@param value statewick.Value
function Recorder:write(verb, variable, value)
    if self.context.is_in_call then
        self:input(words.write_line(verb, variable, value))
    else
        self:hold(entries.write)
        put(self.tape, verb)
        put(self.tape, variable)
        put(self.tape, value)
    end
    self:lose_unless(words.can_be_written(value))
end

---@param seed integer
function Recorder:seed(seed)
    if self.context.is_in_call then
        -- No `during` can hold it.
        self:lose()
    else
        self:hold(entries.seed)
        put(self.tape, seed)
    end
end

---@param save string
function Recorder:restore(save)
    -- Sound JSON has line ends only between its tokens.
    local line = "restore " .. save:gsub("^\239\187\191", ""):gsub("[\r\n]", "")
    self:input(line)
    self:lose_unless(words.can_be_written(line))
end

---For a line that no `during` can hold.
---@param line string
function Recorder:input_between_calls(line)
    self:input(line)
    self:lose_unless(not self.context.is_in_call)
end

---Comes before a task goes on from a yield. No scenario can name that moment. But the machine has nothing left to
---do then, so what the task tells it is mostly the same as a call that follows the advance.
function Recorder:begin_resuming()
    local waiting, is_free = self.context.scheduler.deferred_calls, true
    for position = 1, #waiting do
        is_free = is_free and waiting[position].resumes_a_task == true
    end
    self.resumed = is_free and "free" or "bound"
end

function Recorder:end_resuming()
    self.resumed = false
end

---For a new answer that the tape could not take by itself.
---@param query statewick.Routine
---@param answer statewick.Value
function Recorder:answered(query, answer)
    local tape = self.tape
    local times, code = tapes.latest_callback(tape)
    if not (self:is_open() and words.can_be_written(answer) and (times == 1 or (times > 1 and tape[CALL]))) then
        self:lose()
    else
        add(tape, entries.stub, 1)
        put(tape, code)
        put(tape, times)
        put(tape, query)
        put(tape, answer)
    end
end

---@param drawn? integer|boolean What the game's dice gave.
function Recorder:drew(drawn)
    if drawn == nil then
        self.has_own_draw = true
        self.context:stir()
    else
        -- A roll is always for the very next draw.
        self:lose_unless(not self.has_own_draw)
        self:add_line("roll " .. words.value(drawn, type(drawn) == "number" and "int" or "bool"))
    end
end

---@param text string
---@param translation string
function Recorder:translated(text, translation)
    local translations = self.translations or {}
    self.translations = translations
    if (translations[text] or text) ~= translation then
        translations[text] = translation
        self:add_line("translate " .. words.quoted(text) .. " = " .. words.quoted(translation))
        self:lose_unless(words.can_be_written(text) and words.can_be_written(translation))
    end
end

---@param message string
---@param is_own boolean Whether the machine makes it again by itself when the call is replayed.
function Recorder:faulted(message, is_own)
    local faults = self.faults or {}
    self.faults = faults
    self.context:stir()
    if #faults < callbacks.MOST then
        faults[#faults + 1] = { message = message, is_own = is_own }
    end
end

---@param kind "states"|"transitions"|"events"
---@param subject string
function Recorder:passed(kind, subject)
    local breakpoints = self.breakpoints
    if breakpoints and breakpoints[kind][subject] then
        breakpoints.on_hit(self.context)
    end
end

---Has the next lines begin with a save, for an editor that has parted from the machine.
function Recorder:resync()
    self:input(false)
    self:lose()
end

---From inside a call it ends with that call, and expects nothing.
---@return string
function Recorder:text()
    local context = self.context
    if not context.is_in_call then
        self:settle()
    elseif not self.reel then
        return ""
    elseif self.is_lost then
        tapes.take_back(self.tape)
    end
    local variant, name, lines = context.machine.chart.variant_name, tostring(context.name), {}
    lines[#lines + 1] = variant ~= "" and "variant " .. words.name(variant) or nil
    lines[#lines + 1] = name ~= context.definition.name and "self " .. words.quoted(name) or nil
    local call, held = self.tape[CALL], self:spell(lines, self.older or self.reel --[[@as statewick.Reel]], 0)
    if call and not self.is_lost then
        lines[#lines + 1] = call == entries.RELEASE and held or line_of(call)
    end
    return joined(lists.append(lines, context.is_in_call and self:fault_lines() or words.expectations(context)))
end

---What has been added since the last time; or else the whole. Only between calls.
---@return string text
---@return boolean is_whole
function Recorder:take_unsent()
    self:settle()
    local lines, reel, length = {}, self.sent_reel, self.sent_length
    self.sent_reel, self.sent_length = self.reel, self.tape[LENGTH]
    if not reel then
        return self:text(), true
    end
    self:spell(lines, reel, length)
    return #lines > 0 and joined(lists.append(lines, words.expectations(self.context))) or "", false
end

function Recorder:drop_unsent()
    self.sent_reel = false
end

---Appends all the lines after a place on one of the two reels.
---@param lines string[]
---@param reel statewick.Reel
---@param after integer
---@return string? held
function Recorder:spell(lines, reel, after)
    local definition = self.context.definition
    if reel ~= self.reel then
        entries.spell(lines, definition, reel, after, self.older_length)
        return self:spell(lines, self.reel --[[@as statewick.Reel]], self.checkpoint_length)
    end
    tapes.wind(self.tape)
    return entries.spell(lines, definition, reel, after, self.tape[LENGTH])
end

---Whether the call is not lost, as one is that alone would overfill the reel.
---@return boolean
function Recorder:is_open()
    self:lose_unless(self.tape[ROOM] >= -self.limit / 2 - callbacks.MOST)
    return not self.is_lost
end

---@param line string
function Recorder:add_line(line)
    if self:is_open() then
        add(self.tape, line, 1)
    end
end

---@param line string
function Recorder:add_inside(line)
    local tape = self.tape
    local times, code = tapes.latest_callback(tape)
    self:lose_unless(times > 0 and tape[CALL])
    if not self.is_lost then
        self:add_line(callbacks.during(self.context.definition, code, times, line))
    end
end

---Makes it a call of its own, if the machine will take it in that order.
---@param line string
function Recorder:add_from_task(line)
    local verb = line:match("^%a+")
    if self.resumed == "bound" or verb == "step" or verb == "wait" or not self:is_open() then
        self:lose()
        return
    end
    self:settle()
    self.tape[CALL] = line
    -- An event waits until the task yields, and a call of its own would not.
    if verb ~= "set" and not self.context.definition.is_stepped then
        self.resumed = "bound"
    end
end

---For the faults that a replay would not make by itself.
---@return string[]
function Recorder:fault_lines()
    local lines = {}
    for _, fault in ipairs(self.faults or lists.NONE) do
        if not fault.is_own or self.is_lost or not self.tape[CALL] then
            lines[#lines + 1] = "fault " .. words.quoted(fault.message)
        end
    end
    return lines
end

---@param call statewick.Entry|false
function Recorder:begin_call(call)
    self:settle()
    if self.tape[ROOM] <= 0 then
        self:begin_reel()
    end
    self.tape[CALL] = call
    self.context:stir()
end

---Begins a call whose operands are put next.
---@param speller statewick.Speller
function Recorder:hold(speller)
    self:begin_call(entries.RELEASE)
    add(self.tape, entries.HOLD, 0)
    put(self.tape, speller)
end

---Writes the latest call, which is over.
function Recorder:settle()
    local context, tape = self.context, self.tape
    if self.is_lost then
        self:stand_in()
    elseif tape[CALL] then
        add(tape, tape[CALL], 1)
    end
    if self.faults then
        for _, line in ipairs(self:fault_lines()) do
            add(tape, line, 1)
        end
        self.faults = false
    end
    if self.moves ~= context.moves then
        self.moves = context.moves
        self:expect_states()
    end
    tapes.keep(tape)
    self.is_lost, self.has_own_draw = false, false
end

function Recorder:expect_states()
    local active, tape = self.context.active, self.tape
    if active[1] then
        add(tape, entries.states, 1)
        for position = 2, #active do
            if active[position].is_leaf then
                put(tape, active[position])
            end
        end
        put(tape, false)
    end
end

---Puts a checkpoint where a call is left out.
function Recorder:stand_in()
    local tape = self.tape
    self.moves = self.context.moves
    if not self.reel then
        self:begin_reel()
    else
        tapes.take_back(tape)
        self:add_checkpoint()
        tape[ROOM] = tape[ROOM] - LINES_OF_A_SAVE
    end
end

function Recorder:begin_reel()
    local tape, lines = self.tape, math.min(self.limit, Recorder.USUAL_LIMIT) / 2
    local reel = self.older or luajit.list_with_room(math.floor(lines * PLACES_OF_A_LINE))
    tapes.wind(tape)
    self.reel, self.older, self.older_length = reel, self.reel, tape[LENGTH]
    self.sent_reel = self.sent_reel ~= reel and self.sent_reel
    tapes.change_reel(tape, reel)
    self:add_checkpoint()
    self.checkpoint_length, tape[ROOM] = tape[LENGTH], self.limit / 2
    tapes.keep(tape)
end

---What follows a save must stand without what came before, so each answer and translation is told again.
function Recorder:add_checkpoint()
    if self.translations then
        for text in pairs(self.translations) do
            self.translations[text] = ""
        end
    end
    tapes.forget_answers(self.tape)
    checkpoint.add(self.tape, self.context)
end

return Recorder
