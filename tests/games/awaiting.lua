-- Tries tasks that yield: lua awaiting.lua CHOP_WOOD_EXPORT
local statewick = require("statewick")

local file = assert(io.open(arg[1], "rb"))
local text = file:read("*a")
file:close()

local function expect(actual, wanted)
    if actual ~= wanted then
        error(("expected %s, but got %s"):format(tostring(wanted), tostring(actual)), 2)
    end
end

local Woodcutter = {}
Woodcutter.__index = Woodcutter

function Woodcutter.distanceSquared() return 0 end

function Woodcutter:moveToTree(task)
    self:note("walk")
    table.insert(self.walks, task)
    task:on_cancel(function() self:note("cancel") end)
    return self:walk()
end

function Woodcutter:chopWood()
    self:note("chop")
    self:note("swing " .. coroutine.yield())
end

function Woodcutter:note(words) table.insert(self.heard, words) end

function Woodcutter:story() return table.concat(self.heard, ", ") end

-- Says whether a step took an event, and where the machine is then.
function Woodcutter:step()
    return tostring(self.machine:step()) .. " " .. table.concat(self.machine:active_leaves(), " ")
end

-- A woodcutter who has begun to walk.
local function set_out(walk)
    local self = setmetatable({ walk = walk, walks = {}, heard = {} }, Woodcutter)
    self.machine = assert(statewick.machine(assert(statewick.load(text)), self))
    self.machine:on_fault(function(message) self:note(message) end)
    self.machine:on_warning(function(message) self:note(message) end)
    self.machine:start()
    self.machine:send("TASK_STARTED")
    expect(self:step(), "true MOVING")
    return self
end

local function two_strides(result)
    return function(self)
        for _ = 1, 2 do
            local milliseconds = coroutine.yield()
            self:note(("%d ms to %d"):format(milliseconds, self.machine:time()))
        end
        return result
    end
end

local function ends_with_its_result(result, outcome, story)
    local woodcutter = set_out(two_strides(result))
    woodcutter.machine:advance(10)
    expect(woodcutter:step(), "false MOVING")
    expect(woodcutter.walks[1]:is_running(), true)
    woodcutter.machine:advance_seconds(0.02)
    expect(woodcutter.walks[1]:is_running(), false)
    expect(woodcutter:step(), outcome)
    expect(woodcutter:story(), story)
end

local function finishes_at_once()
    expect(set_out(function() return true end):step(), "true CHOPPING")
    expect(set_out(function() return false end):step(), "true GAVE_UP")
end

local function is_left_to_its_handle()
    local woodcutter = set_out(function() end)
    woodcutter.machine:advance(10)
    expect(woodcutter:step(), "false MOVING")
    woodcutter.walks[1]:succeed()
    expect(woodcutter:step(), "true CHOPPING")
end

local function fails_on_an_error()
    local woodcutter = set_out(function()
        coroutine.yield()
        error("no path", 0)
    end)
    local message = select(2, pcall(woodcutter.machine.advance, woodcutter.machine, 10))
    expect(message:match("^(.-)\nstack traceback:"), "no path")
    expect(woodcutter:step(), "true GAVE_UP")
end

local function is_cancelled()
    local woodcutter = set_out(two_strides(true))
    woodcutter.machine:advance(10)
    woodcutter.machine:send("TREE_CHOPPED_DOWN")
    expect(woodcutter:step(), "true COMPLETE")
    woodcutter.machine:advance(10)
    expect(woodcutter.walks[1]:is_running(), false)
    expect(woodcutter:story(), "walk, 10 ms to 10, cancel")
end

-- A step that a task asks for waits for the advance's other calls, and what it starts waits for the next advance.
local function may_drive_its_machine()
    local woodcutter = set_out(function(self)
        coroutine.yield()
        self.machine:step()
    end)
    woodcutter.machine:advance(10)
    expect(woodcutter:story(), "walk, chop")
    woodcutter.machine:advance(5)
    expect(woodcutter:story(), "walk, chop, swing 5")
end

-- The state is active again, so only the run tells the two results apart.
local function ignores_a_late_result(start_again)
    local woodcutter = set_out(two_strides(true))
    start_again(woodcutter.machine)
    woodcutter.walks[1]:fail()
    woodcutter.machine:advance(10)
    expect(woodcutter:step(), "false MOVING")
    woodcutter.machine:advance(10)
    expect(woodcutter:step(), "true CHOPPING")
    expect(woodcutter:story(), "walk, cancel, walk, 10 ms to 10, 10 ms to 20, chop")
end

ends_with_its_result(nil, "true CHOPPING", "walk, 10 ms to 10, 20 ms to 30, chop")
ends_with_its_result(true, "true CHOPPING", "walk, 10 ms to 10, 20 ms to 30, chop")
ends_with_its_result(false, "true GAVE_UP", "walk, 10 ms to 10, 20 ms to 30")
finishes_at_once()
is_left_to_its_handle()
fails_on_an_error()
is_cancelled()
may_drive_its_machine()
ignores_a_late_result(function(machine) machine:jump("MOVING") end)
ignores_a_late_result(function(machine) assert(machine:restore(machine:save())) end)
ignores_a_late_result(function(machine) assert(machine:reset() and machine:start() and machine:jump("MOVING")) end)
print("ok")
