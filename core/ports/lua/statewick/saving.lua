-- Writes a machine at rest as JSON that every runtime reads.
local json = require("statewick.json")
local lists = require("statewick.lists")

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
    return { id = field.id ~= "" and field.id or nil, name = field.name, type = field.type, value = value }
end

---@param fields statewick.Field[]
---@param in_order statewick.Value[]
---@return table
local function saved_fields(fields, in_order)
    return json.list(lists.map(fields, function(field, position) return saved_field(field, in_order[position]) end))
end

---@param context statewick.Context
---@return string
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

    ---@type fun(owner: statewick.State, states: statewick.State[]): table
    local function memory(owner, states)
        return { owner = id_of(owner), states = json.list(lists.map(states, id_of)) }
    end

    ---@type fun(transition: statewick.Transition): table
    local function timer(transition)
        return { transition = transition.id, source = id_of(transition.source) }
    end

    ---@type fun(envelope: statewick.Envelope): table
    local function waiting(envelope)
        local event = envelope.event
        local saved = event.transition and timer(event.transition) or { event = event.name }
        pending[event] = true
        saved.params = #event.params > 0 and saved_fields(event.params, envelope.params) or nil
        saved.sender = envelope.sender or nil
        saved.label = envelope.label ~= "" and envelope.label or nil
        saved.to = envelope.recipient == false and json.null or envelope.recipient
        saved.left = envelope.due > context.now and envelope.due - context.now or nil
        return saved
    end

    local definition = context.definition
    local save = {
        statewickSave = 1, chart = definition.id, name = definition.name, status = context.status,
        time = context.now, random = context.random,
        active = json.list(lists.map(lists.append({}, context.active, 2), id_of)),
        variables = saved_fields(definition.variables, context.values),
        queue = json.list(lists.map(context.queue, waiting)),
        timers = json.list(lists.map(context.timers, waiting)),
        history = json.list({}), stacks = json.list({}), spentTimers = json.list({}), paths = paths,
    }
    for _, owner in ipairs(definition.states) do
        if context.memories[owner] then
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
    return json.encode(save)
end
