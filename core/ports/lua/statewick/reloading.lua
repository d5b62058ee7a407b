-- Moves running machines to another version of their chart.
local SaveFitter = require("statewick.save_fitter")
local errors = require("statewick.errors")
local lists = require("statewick.lists")
local save_of = require("statewick.saving")
local save_reader = require("statewick.save_reader")
local tasks = require("statewick.tasks")

local quote = errors.quote

local reloading = {}

local HOOK_KINDS = { "leave", "change", "enter" }

---@param definition statewick.Definition
---@param host table
function reloading.demand_host_functions(definition, host)
    local missing = lists.filter(definition.host, function(each) return type(host[each.name]) ~= "function" end)
    if #missing > 0 then
        errors.fail("the host of %s lacks %s; give it a function for each", quote(definition.name),
            table.concat(lists.map(missing, function(each) return quote(each.name) end), ", "))
    end
end

---Fails unless the machine can move now.
---@param context statewick.Context
---@param definition statewick.Definition
function reloading.demand_movable(context, definition)
    if context.is_in_call then
        errors.fail("a chart cannot be reloaded from inside a callback; wait until the call returns")
    end
    reloading.demand_host_functions(definition, context.host)
end

---@type fun(hook: statewick.Listener): statewick.State?
local function gone_end_of(hook)
    local state, target = hook.state, hook.target
    return (state and state.is_gone and state) or (target and target.is_gone and target) or nil
end

---A hook follows its states by their ids. While one is gone the hook waits, as an undo may bring it back.
---@type fun(context: statewick.Context, losses: string[])
local function move_hooks(context, losses)
    local chart = context.machine.chart
    for _, kind in ipairs(HOOK_KINDS) do
        for _, hook in ipairs(context.listeners[kind]) do
            local could_fire = not gone_end_of(hook)
            hook.state = hook.state and chart:state_or_stand_in(hook.state.id)
            hook.target = hook.target and chart:state_or_stand_in(hook.target.id)
            local gone = could_fire and gone_end_of(hook)
            if gone then
                table.insert(losses, ("a hook was dropped, since the state %s is gone"):format(quote(gone.path)))
            end
        end
    end
end

---Calls nothing of the game's, and leaves the machine in a call, which the returned function ends.
---@type fun(context: statewick.Context, losses: string[]): fun()
local function begin_move(context, losses)
    local scheduler, save = context.scheduler, save_of(context)
    local running = lists.append({}, context.ongoing and context.ongoing.tasks or lists.NONE)
    save_reader.adopt(save)
    if context.recorder then
        context.recorder:restart()
    end
    local moves = context.moves
    context:reset(context.machine.chart.definition)
    -- It stays where it is, for as long as it has been.
    context.moves = moves
    scheduler:begin_call()
    local dropped, unfinished, new_timers = SaveFitter.fit(context, save)
    lists.append(losses, dropped)
    move_hooks(context, losses)
    local cancelled = tasks.move(context, running)
    lists.remove_if(unfinished, function(state) return tasks.running_in(context, state) end)
    return function()
        for position = #cancelled, 1, -1 do
            tasks.tell_cancelled(cancelled[position])
        end
        scheduler:take_up(unfinished, new_timers)
        scheduler:come_to_rest()
        scheduler:conclude()
    end
end

---Every machine has its new version before any calls the game, which may turn to another of them.
---@param contexts statewick.Context[]
---@return string[] losses Each sentence once.
function reloading.move_to_their_charts(contexts)
    local losses, thrown = {}, nil
    for _, end_move in ipairs(lists.map(contexts, function(context) return begin_move(context, losses) end)) do
        local succeeded, raised = pcall(end_move)
        if not (succeeded or thrown) then
            thrown = { error = raised }
        end
    end
    if thrown then
        error(thrown.error, 0)
    end
    return lists.distinct(losses)
end

return reloading
