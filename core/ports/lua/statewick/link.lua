local Channel = require("statewick.channel")
local Edits = require("statewick.edits")
local News = require("statewick.news")
local Recorder = require("statewick.recorder")
local SocketTransport = require("statewick.socket_transport")
local actions = require("statewick.remote_control")
local census = require("statewick.census")
local json = require("statewick.json")
local lists = require("statewick.lists")

local USUAL_PORT = 7945
local PROTOCOL_VERSION = 1
---The editor is told in every second poll, and of each machine once in this many times, unless there are few.
local TIMES_IN_A_ROUND = 30
---The round that follows a change in what the editor wants.
local TIMES_IN_A_HURRIED_ROUND = 8
local HURRYING = { welcome = true, record = true, breakpoints = true, reload = true }
local FEWEST_AT_A_TIME = 64
---A machine that stays where it is says so this often, by its own clock.
local REMINDER_MILLISECONDS = 1000
---For a machine that is recorded only because the editor asks.
local RECORDING_LIMIT = 2000
local MOST_FAULTS_WAITING = 100
local FEWEST_TO_PRUNE = 1000
local LINES = '{"type":"lines","machine":%d,"whole":%s,"text":'

local living = census.living

---@class statewick.LinkOptions
---@field name? string
---@field host? string
---@field port? integer
---@field token? string
---@field on_pause? fun(is_paused: boolean)
---@field transport? statewick.Transport

---What the editor has been told of a machine. It holds only the machine's number, so as not to keep it alive.
---@class statewick.Known
---@field number integer
---@field definition statewick.Definition|false False until the editor has heard of it.
---@field moves integer
---@field moved_at integer
---@field told_at integer
---@field settings integer The revision that it has been given.
---@field has_faulted boolean

---Lets the editor watch and drive the game's machines. The manual's page on the protocol has the messages.
---@class statewick.Link: statewick.CensusListener
---@field package channel statewick.Channel
---@field package on_pause? fun(is_paused: boolean)
---@field package known statewick.Known[]
---@field package known_by_number table<integer, statewick.Known>
---@field package next_to_visit integer
---@field package hurried_times integer How many are left.
---@field package prune_at integer
---@field package has_paused boolean
---@field package is_polling boolean
---@field package is_time_to_tell boolean
---@field package faults {context: statewick.Context, message: string}[]
---@field package settings integer Rises when `records_all` or `breakpoints` changes.
---@field package records_all boolean This and the rest last as long as the editor does.
---@field package breakpoints statewick.Breakpoints[]
---@field package news statewick.News
---@field package edits statewick.Edits
---@field package chart_numbers table<string, integer> By the text of the export.
---@field package chart_count integer
---@field package watched integer A machine's number, or 0.
---@field package hit? statewick.Context
local Link = {}
Link.__index = Link

---@type fun(list: any): any[]
local function items_of(list)
    return json.is_list(list) and list or lists.NONE
end

---@type fun(list: any): table<string, true>
local function set_of(list)
    local set = {}
    for _, item in ipairs(items_of(list)) do
        set[item] = true
    end
    return set
end

---@param options statewick.LinkOptions
---@return statewick.Link
function Link.new(options)
    local transport = options.transport or SocketTransport.new(options.host or "127.0.0.1", options.port or USUAL_PORT)
    local hello = {
        type = "hello", version = PROTOCOL_VERSION, game = options.name or "A Lua game", token = options.token or "",
        canPause = options.on_pause ~= nil,
    }
    local self = setmetatable({
        on_pause = options.on_pause, known = {}, known_by_number = {}, next_to_visit = 1, prune_at = FEWEST_TO_PRUNE,
        has_paused = false, is_polling = false, is_time_to_tell = false, faults = {}, settings = 0, watched = 0,
        hurried_times = 0,
    }, Link)
    self.channel = Channel.new(transport, hello, function(message) self:obey(message) end,
        function() self:forget_editor() end)
    self:forget_editor()
    census.listener = self
    for _, context in ipairs(census.contexts()) do
        self:add(context)
    end
    return self
end

---@return boolean
function Link:is_connected()
    return self.channel.is_welcome
end

---@return boolean
function Link:is_paused()
    return self.has_paused
end

function Link:poll()
    if self.is_polling or census.listener ~= self then
        return
    end
    self.is_polling = true
    local succeeded, raised = pcall(self.exchange, self)
    self.is_polling = false
    if not succeeded then
        error(raised, 0)
    end
end

---Tells what is left to tell, and hangs up.
function Link:close()
    self:poll()
    if census.listener == self then
        census.listener = nil
        self.channel:close()
    end
end

---@package
function Link:exchange()
    self.channel:receive()
    self.is_time_to_tell = not self.is_time_to_tell
    -- While the editor is behind, what it would hear waits in the machines, and only the latest is told.
    if (self.is_time_to_tell or self.hit or #self.faults > 0) and not self.channel:is_behind() then
        self:tell_of_watched()
        self:visit_some()
        self:tell_of_trouble()
    end
    self.channel:flush()
end

---@param context statewick.Context
function Link:add(context)
    if #self.known >= self.prune_at then
        self:prune()
    end
    local known = {
        number = context.number, definition = false, moves = context.moves, moved_at = context.now, told_at = 0,
        settings = -1, has_faulted = false,
    }
    self.known[#self.known + 1], self.known_by_number[known.number] = known, known
    self:equip(context)
end

---Visits may be held up for long, so machines that came and went unheard of are dropped here too.
---@package
function Link:prune()
    lists.remove_if(self.known, function(known)
        if not (known.definition or living[known.number]) then
            self.known_by_number[known.number] = nil
        end
        return not self.known_by_number[known.number]
    end)
    self.prune_at = math.max(FEWEST_TO_PRUNE, 2 * #self.known)
end

---@param context statewick.Context
---@param message string
function Link:note_fault(context, message)
    local known = self.known_by_number[context.number]
    if known and not known.has_faulted and #self.faults < MOST_FAULTS_WAITING then
        known.has_faulted = true
        table.insert(self.faults, { context = context, message = message })
    end
end

---@package
---@param context statewick.Context
---@return statewick.Breakpoints|false
function Link:breakpoints_for(context)
    for _, each in ipairs(self.breakpoints) do
        if each.chart == context.definition.id and (each.machine or context.number) == context.number then
            return each
        end
    end
    return false
end

---Gives a machine the recorder and the breakpoints that the editor wants it to have, and no more.
---@package
---@param context statewick.Context
function Link:equip(context)
    local breakpoints = self:breakpoints_for(context)
    self.known_by_number[context.number].settings = self.settings
    if breakpoints or self.records_all or context.number == self.watched then
        local recorder = context.recorder or Recorder.new(context, RECORDING_LIMIT)
        recorder.breakpoints = breakpoints
    elseif context.recorder and context.recorder.is_kept then
        context.recorder.breakpoints = false
    elseif context.recorder then
        context:set_recorder(false)
    end
end

---@package
function Link:visit_some()
    local all, news = self.known, self.news
    local times = self.hurried_times > 0 and TIMES_IN_A_HURRIED_ROUND or TIMES_IN_A_ROUND
    self.hurried_times = math.max(0, self.hurried_times - 1)
    for _ = 1, math.min(math.max(FEWEST_AT_A_TIME, math.ceil(#all / times)), #all) do
        local position = self.next_to_visit <= #all and self.next_to_visit or 1
        local known = all[position]
        -- A visit may call the game, and a machine that it makes may cause a pruning.
        local context = known and living[known.number]
        if context then
            self.next_to_visit = position + 1
            self:visit(known, context)
        elseif known then
            all[position] = all[#all]
            all[#all] = nil
            self.next_to_visit, self.known_by_number[known.number] = position, nil
            news.gone[#news.gone + 1] = known.definition and known.number or nil
        end
    end
    news:tell()
end

---@package
---@param known statewick.Known
---@param context statewick.Context
function Link:visit(known, context)
    local is_connected = self.channel.is_welcome
    local is_new = is_connected and known.definition ~= context.definition
    if is_new then
        self:introduce(known, context)
    end
    local has_moved = known.moves ~= context.moves
    if has_moved then
        known.moves, known.moved_at = context.moves, context.now
    end
    if not is_connected then
        return
    elseif known.settings ~= self.settings then
        self:equip(context)
    end
    if is_new or has_moved or context.now - known.told_at >= REMINDER_MILLISECONDS then
        self.news:add_states(context, context.now - known.moved_at)
        known.told_at = context.now
    end
end

---@package
---@param known statewick.Known
---@param context statewick.Context
function Link:introduce(known, context)
    local chart = context.machine.chart
    self.edits:catch_up(chart)
    local text = chart.family.text
    if not self.chart_numbers[text] then
        self.chart_count = self.chart_count + 1
        self.chart_numbers[text] = self.chart_count
        self.channel:send({ type = "chart", chart = self.chart_count, export = text })
    end
    known.definition = context.definition
    table.insert(self.news.machines,
        json.list({ known.number, self.chart_numbers[text], chart.variant_name, tostring(context.name) }))
end

---Tells of a machine out of its turn.
---@package
---@param context statewick.Context
function Link:mention(context)
    self:visit(self.known_by_number[context.number], context)
    self.news:tell()
end

---@package
function Link:tell_of_watched()
    local context = living[self.watched]
    if not context or context.is_in_call then
        return
    end
    self:mention(context)
    -- The game may have stopped its recording.
    self:equip(context)
    if context.recorder then
        local text, is_whole = context.recorder:take_unsent()
        if text ~= "" then
            self.channel:send_line(LINES:format(context.number, tostring(is_whole)) .. json.encode(text) .. "}\n")
        end
    end
end

---@package
function Link:tell_of_trouble()
    local hit = self.hit
    if hit then
        self.hit = nil
        self:mention(hit)
        self.channel:send({ type = "hit", machine = hit.number })
    end
    -- One at a time, since each may bring a whole recording.
    while #self.faults > 0 and self.channel.is_welcome and self.channel:flush() do
        local fault = table.remove(self.faults, 1)
        local context = fault.context
        self:mention(context)
        self.channel:send({
            type = "fault", machine = context.number, message = fault.message,
            recording = context.recorder and context.recorder:text() or "",
        })
    end
end

---@package
---@param is_paused boolean
function Link:set_paused(is_paused)
    if is_paused ~= self.has_paused then
        self.has_paused = is_paused
        self.channel:send({ type = "paused", paused = is_paused })
        if self.on_pause then
            self.on_pause(is_paused)
        end
    end
end

---@package
---@param list any
function Link:set_breakpoints(list)
    ---@param context statewick.Context
    local function stop_at(context)
        if not self.has_paused then
            self.hit = context
            context:call_back({ callback = self.set_paused }, self, true)
        end
    end
    self.breakpoints = lists.map(lists.filter(items_of(list), json.is_object), function(each)
        return {
            chart = each.chart, machine = each.machine, states = set_of(each.states),
            transitions = set_of(each.transitions), events = set_of(each.events), on_hit = stop_at,
        }
    end)
    self.settings = self.settings + 1
    -- At once, or a machine would stop at one that is gone.
    for _, context in ipairs(census.contexts(function(each) return each.recorder end)) do
        self:equip(context)
    end
end

---@package
---@param number any
function Link:watch(number)
    local before, wanted = living[self.watched], living[number]
    self.watched = wanted and wanted.number or 0
    if before then
        before.overrides = false
        if before.recorder then
            before.recorder:drop_unsent()
        end
        self:equip(before)
    end
end

---A lost link lifts every pause and override. The edits stay in the charts.
---@package
function Link:forget_editor()
    self.records_all, self.breakpoints, self.hit = false, {}, nil
    self.news = News.new(self.channel)
    self.edits, self.chart_numbers, self.chart_count = Edits.new(self.channel), {}, 0
    self:watch(0)
    for _, known in ipairs(self.known) do
        local context = living[known.number]
        known.definition, known.has_faulted = false, false
        if context then
            self:equip(context)
        end
    end
    for _, fault in ipairs(self.faults) do
        self.known_by_number[fault.context.number].has_faulted = true
    end
    self:set_paused(false)
end

---A message of an unknown type does nothing.
---@package
---@param message table
function Link:obey(message)
    local kind, watched = message.type, living[self.watched]
    if HURRYING[kind] then
        self.hurried_times = TIMES_IN_A_HURRIED_ROUND
    end
    if kind == "record" then
        self.records_all, self.settings = message.all == true, self.settings + 1
    elseif kind == "breakpoints" then
        self:set_breakpoints(message.list)
    elseif kind == "watch" then
        self:watch(message.machine)
    elseif kind == "pause" then
        self:set_paused(message.paused == true)
    elseif kind == "reload" then
        -- A reload ends the recording.
        self:tell_of_watched()
        self.edits:take(tostring(message.chart), tostring(message.name), tostring(message.export))
    elseif actions[kind] and watched and message.machine == watched.number then
        actions[kind](watched, message)
    end
end

return Link
