-- Describes a machine at rest in the JSON that every runtime reads.
local NEVER = require("statewick.timekeeper").NEVER
local VERSION = require("statewick.formats").VERSION
local json = require("statewick.json")
local lists = require("statewick.lists")
local tasks = require("statewick.tasks")

---@type fun(text?: string): string?
local function unless_blank(text)
    return text ~= "" and text or nil
end

---@type fun(list: table): table?
local function unless_empty(list)
    return #list > 0 and json.list(list) or nil
end

---JSON has no number for three floats, so they are words.
---@param field statewick.Field
---@param value any
---@return table
local function saved_field(field, value)
    if value ~= value then
        value = "nan"
    elseif value == math.huge or value == -math.huge then
        value = value > 0 and "inf" or "-inf"
    elseif field.type == "agent" then
        value = value or json.null
    end
    local item = field.enumeration and lists.find(field.enumeration.values, function(each)
        return each.name == value
    end)
    return {
        id = unless_blank(field.id), name = field.name, type = field.type, value = value,
        valueId = item and unless_blank(item.id),
    }
end

---@param fields statewick.Field[]
---@param in_order statewick.Value[]
---@return table
local function saved_fields(fields, in_order)
    return json.list(lists.map(fields, function(field, position) return saved_field(field, in_order[position]) end))
end

---@type fun(context: statewick.Context): table?
local function saved_cooldowns(context)
    local cooldowns = context.ongoing and context.ongoing.cooldowns or lists.NONE
    local ids = lists.filter(context.definition.ration_ids, function(id) return cooldowns[id] end)
    return unless_empty(lists.map(ids, function(id)
        return { transition = id, left = cooldowns[id] ~= NEVER and cooldowns[id] - context.now or nil }
    end))
end

---@param context statewick.Context
---@return table save Not encoded yet.
return function(context)
    local paths, pending = {}, {}

    ---@type fun(state: statewick.State): string?
    local function id_of(state)
        if not state.parent then
            return nil
        end
        paths[state.id] = state.path
        return state.id
    end

    ---@type fun(time: statewick.PausedTime): table
    local function paused_time(time)
        local timers = lists.map(time.timers, function(each)
            return { transition = each.transition.id, left = each.left }
        end)
        local elapsed = time.state.is_timed and time.elapsed or 0
        return { state = id_of(time.state), elapsed = elapsed, timers = unless_empty(timers) }
    end

    ---@type fun(owner: statewick.State, kept: statewick.Memory): table
    local function memory(owner, kept)
        local paused = unless_empty(lists.map(kept.paused or lists.NONE, paused_time))
        return { owner = id_of(owner), states = json.list(lists.map(kept, id_of)), paused = paused }
    end

    ---@type fun(transition: statewick.Transition): table
    local function timer(transition)
        return { transition = transition.id, source = id_of(transition.source) }
    end

    ---@type fun(envelope: statewick.Envelope): table
    local function waiting(envelope)
        local event = envelope.event
        local saved = event.transition and timer(event.transition)
            or event.state and { task = id_of(event.state), failed = event.name == "@failed" or nil }
            or { event = event.name, eventId = unless_blank(event.id) }
        pending[event] = true
        saved.params = #event.params > 0 and saved_fields(event.params, envelope.params) or nil
        saved.sender = envelope.sender or nil
        saved.label = unless_blank(envelope.label)
        saved.to = envelope.recipient == false and json.null or envelope.recipient
        saved.left = envelope.due > context.now and envelope.due - context.now or nil
        return saved
    end

    local definition, active = context.definition, lists.append({}, context.active, 2)
    local timed = lists.filter(active, function(state) return state.is_timed end)
    local finished = lists.filter(active, function(state)
        return state.task and not tasks.running_in(context, state)
    end)
    local save = {
        statewickSave = VERSION, chart = definition.id, name = definition.name, status = context.status,
        time = context.now, carry = context.carry ~= 0 and context.carry or nil, random = context.random,
        active = json.list(lists.map(active, id_of)),
        variables = saved_fields(definition.variables, context.values),
        queue = json.list(lists.map(context.queue, waiting)),
        timers = json.list(lists.map(context.timers, waiting)),
        cooldowns = saved_cooldowns(context),
        clocks = unless_empty(lists.map(timed, function(state)
            return { state = id_of(state), elapsed = context:elapsed(state) }
        end)),
        finishedTasks = unless_empty(lists.map(finished, id_of)),
        history = json.list({}), stacks = json.list({}), spentTimers = json.list({}), paths = paths,
    }
    for _, owner in ipairs(definition.states) do
        if #(context.memories[owner] or lists.NONE) > 0 then
            table.insert(save.history, memory(owner, context.memories[owner]))
        end
    end
    for _, state in ipairs(context.active) do
        for _, record in ipairs(context.stacks[state] or lists.NONE) do
            table.insert(save.stacks, memory(state, record))
        end
        local spent = lists.filter(state.timers, function(transition) return not pending[transition.timer] end)
        lists.append(save.spentTimers, lists.map(spent, timer))
    end
    return save
end
