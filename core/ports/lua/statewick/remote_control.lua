-- Does to the watched machine what the editor asks. The machine refuses a wrong value as it would the game's.
local json = require("statewick.json")
local tasks = require("statewick.tasks")

---Nobody is null in JSON, and false here.
---@type fun(value: any): any
local function from_editor(value)
    return value ~= json.null and value
end

---@type fun(object: any): statewick.Values
local function named_values(object)
    local named = {}
    for name, value in pairs(json.is_object(object) and object or {}) do
        named[name] = from_editor(value)
    end
    return named
end

---By the type of the message.
---@type table<string, fun(context: statewick.Context, message: table)>
local actions = {}

function actions.send(context, message)
    context.machine:send(message.event, named_values(message.params))
end

function actions.set(context, message)
    context.machine:set(message.variable, from_editor(message.value))
end

function actions.step(context)
    context.machine:step()
end

function actions.jump(context, message)
    local state = context.definition.state_with_id[message.state]
    if state then
        context.machine:jump(state.path)
    end
end

function actions.finish(context, message)
    local state = context.definition.state_with_id[message.state]
    local task = state and tasks.running_in(context, state)
    if task and message.succeeded == true then
        task:succeed()
    elseif task then
        task:fail()
    end
end

function actions.override(context, message)
    context.overrides = named_values(message.answers)
    context:stir()
end

function actions.resync(context)
    if context.recorder then
        context.recorder:resync()
    end
end

return actions
