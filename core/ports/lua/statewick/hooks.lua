-- Calls the game's hooks for leaving, changing and entering.
local callbacks = require("statewick.callbacks")
local lists = require("statewick.lists")
local values = require("statewick.values")

---What a hook is told. States are full paths.
---@alias statewick.Change {state: string, source: string, target: string, event: string, params: statewick.Values}
---@alias statewick.Ends {source: statewick.State, target: statewick.State}

local hooks = {}

---Ask before anything is left.
---@param context statewick.Context
---@param move statewick.Move
---@return statewick.Ends
function hooks.ends_of(context, move)
    local source = move.transition.source
    local leaf = move.transition.wildcard
        and lists.find(context.active, function(state) return state.is_leaf and source:is_or_holds(state) end)
    return { source = leaf or source, target = move.targets[1] }
end

---@param context statewick.Context
---@param hook statewick.Listener
---@param state statewick.State
---@param ends? statewick.Ends
---@return any
local function call(context, hook, state, ends)
    return context:call_back(hook, {
        state = state.path,
        source = ends and ends.source.path or "",
        target = ends and ends.target.path or "",
        event = context.event.name,
        params = values.by_name(context.event.params, context.params),
    })
end

---@param context statewick.Context
---@param state statewick.State
---@param ends statewick.Ends
---@return boolean
function hooks.allow_leaving(context, state, ends)
    local listeners = context.listeners.leave
    context:note_callback(callbacks.LEAVE, state.index)
    for _, wanted in ipairs({ false, state }) do
        for _, hook in ipairs(listeners) do
            if (hook.state or false) == wanted and call(context, hook, state, ends) == false then
                if context.recorder then
                    context.recorder:input("veto")
                end
                return false
            end
        end
    end
    return true
end

---@param context statewick.Context
---@param ends statewick.Ends
function hooks.tell_change(context, ends)
    context:note_callback(callbacks.CHANGE, ends.target.index)
    for _, hook in ipairs(context.listeners.change) do
        if (not hook.state or hook.state:is_or_holds(ends.source))
            and (not hook.target or hook.target:is_or_holds(ends.target)) then
            call(context, hook, ends.target, ends)
        end
    end
end

---@param context statewick.Context
---@param entered statewick.State[]
---@param ends? statewick.Ends
function hooks.tell_entered(context, entered, ends)
    if not context.listeners.enter[1] then
        return
    end
    for _, state in ipairs(entered) do
        local listeners = context.listeners.enter
        context:note_callback(callbacks.ENTER, state.index)
        for _, wanted in ipairs(listeners[1] and { state, false } or lists.NONE) do
            for _, hook in ipairs(listeners) do
                if (hook.state or false) == wanted then
                    call(context, hook, state, ends)
                end
            end
        end
    end
end

return hooks
