local callbacks = require("statewick.callbacks")
local errors = require("statewick.errors")
local lists = require("statewick.lists")
local warnings = require("statewick.warnings")
local words = require("statewick.scenario_words")

---The handle that a task's function gets after the chart's arguments.
---@class statewick.Task
---@field package context statewick.Context
---@field state statewick.State
---@field package has_ended boolean
---@field package listener? fun()
---@field package thread? thread Its function, once that has yielded.
local Task = {}
Task.__index = Task

---@type fun(task: statewick.Task)
local function forget(task)
    task.has_ended, task.thread = true, nil
    lists.remove_if(task.context:edit_ongoing().tasks, function(other) return other == task end)
end

---@type fun(task: statewick.Task, succeeded: boolean)
local function finish(task, succeeded)
    if task.has_ended then
        return
    end
    local context, declared = task.context, task.state.task --[[@as statewick.StateTask]]
    if context.recorder then
        context.recorder:input(("%s %s in %s"):format(
            succeeded and "finish" or "fail", declared.routine.name, words.name(task.state.path)))
    end
    forget(task)
    context.scheduler:post(succeeded and declared.done or declared.failed, lists.NONE, context.name)
    if not succeeded then
        context.scheduler:warn(warnings.about_failure(context.definition, declared.routine))
    end
    context.scheduler:conclude()
end

---@return boolean
function Task:is_running() return not self.has_ended end

---Ignored unless the task is running.
function Task:succeed() finish(self, true) end

---Ignored unless the task is running.
function Task:fail() finish(self, false) end

---@param listener fun() Called if the machine stops wanting the task. It replaces an earlier one.
function Task:on_cancel(listener) self.listener = listener end

-- Starts, resumes and cancels the tasks of states.
local tasks = {}

---An error fails the task, and comes out of the game's call once the machine is at rest.
---@type fun(task: statewick.Task, thread: thread, milliseconds?: integer)
local function resume(task, thread, milliseconds)
    local succeeded, raised = coroutine.resume(thread, milliseconds)
    if not succeeded then
        task.context:keep_error(errors.trace(raised, thread))
        finish(task, false)
    elseif not task.has_ended and coroutine.status(thread) == "suspended" then
        task.thread = thread
    end
end

---One whose arguments fault does not start.
---@param context statewick.Context
---@param state statewick.State
function tasks.start(context, state)
    local declared = state.task
    local given = declared and context:run(declared.arguments)
    if not (declared and given) then
        return
    end
    local task = setmetatable({ context = context, state = state, has_ended = false }, Task)
    local arguments = lists.append(given, { task })
    table.insert(context:edit_ongoing().tasks, task)
    context:note_callback(callbacks.CALL, declared.routine.index)
    resume(task, coroutine.create(function()
        local result = context.host[declared.routine.name](context.host, lists.unpack(arguments))
        if task.thread or type(result) == "boolean" then
            finish(task, result ~= false)
        end
    end))
end

---@param running statewick.Task[]
---@return boolean
function tasks.any_has_yielded(running)
    for position = 1, #running do
        if running[position].thread then
            return true
        end
    end
    return false
end

---What lets a task's function go on from its yield, or nil if it has not yielded.
---@param task statewick.Task
---@return fun(scheduler: statewick.Scheduler, milliseconds: integer)?
function tasks.continuation_of(task)
    return task.thread and function(_, milliseconds)
        -- It may have been cancelled since.
        if task.thread and coroutine.status(task.thread) == "suspended" then
            local recorder = task.context.recorder
            if recorder then
                recorder:begin_resuming()
            end
            resume(task, task.thread, milliseconds)
            if recorder then
                recorder:end_resuming()
            end
        end
    end
end

---@param context statewick.Context
---@param state statewick.State
---@return statewick.Task?
function tasks.running_in(context, state)
    local running = context.ongoing and context.ongoing.tasks or lists.NONE
    return (lists.find(running, function(task) return task.state == state end))
end

---Tells the game that its work is not wanted any more.
---@param task statewick.Task
function tasks.tell_cancelled(task)
    task.context:note_callback(callbacks.CANCEL, task.state.task.routine.index)
    if task.listener then
        task.context:call_back({ callback = task.listener })
    end
end

---After a reload, a task goes on if its state is still active and still names it in the same words.
---@param context statewick.Context
---@param running statewick.Task[]
---@return statewick.Task[] cancelled The game has yet to hear of them.
function tasks.move(context, running)
    local cancelled = {}
    for _, task in ipairs(running) do
        local state = context.definition.state_with_id[task.state.id]
        local declared = state and lists.contains(context.active, state) and state.task
        if declared and declared.text == task.state.task.text then
            task.state = state
            table.insert(context:edit_ongoing().tasks, task)
        else
            task.has_ended, task.thread = true, nil
            table.insert(cancelled, task)
        end
    end
    return cancelled
end

---Cancels a state's task if it is running, and voids its outcome if that is waiting.
---@param context statewick.Context
---@param state statewick.State
function tasks.cancel(context, state)
    context:withdraw(function(envelope) return envelope.event.state == state end)
    local task = tasks.running_in(context, state)
    if task then
        forget(task)
        tasks.tell_cancelled(task)
    end
end

---The newest goes first.
---@param context statewick.Context
function tasks.cancel_all(context)
    local running = context.ongoing and context.ongoing.tasks or lists.NONE
    while #running > 0 do
        tasks.cancel(context, running[#running].state)
    end
end

return tasks
