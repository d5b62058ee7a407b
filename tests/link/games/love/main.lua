-- The game of ../README.md, for LÖVE.
-- luacheck: globals love
local statewick = require("statewick")

local machines, frames = {}, 0

local link_options = {
    name = "Enemies", port = tonumber(os.getenv("STATEWICK_PORT")), token = os.getenv("STATEWICK_TOKEN"),
    on_pause = function(is_paused) print(is_paused and "paused" or "resumed") end,
}

local function nothing() end

function love.load()
    io.stdout:setvbuf("line")
    local chart = assert(statewick.load((love.filesystem.read("enemy.json"))))
    for position, name in ipairs({ "e1", "e2", "e3" }) do
        local machine = assert(statewick.machine(chart, {
            distance = function() return 999 end,
            anim = function(_, clip) print(name .. " anim " .. clip) end,
            wander = nothing, approach = nothing, retreat = nothing, strike = nothing, despawn = nothing,
        }, { self = name }))
        machine:on_enter("Alert", function() print(name .. " is alert") end)
        machine:start()
        machines[position] = machine
    end
end

function love.update()
    -- No screen sets the pace.
    love.timer.sleep(0.015)
    if statewick.link(link_options):is_paused() then
        return
    end
    for _, machine in ipairs(machines) do
        machine:advance(16)
    end
    frames = frames + 1
    if frames % 10 == 0 then
        print("frame")
    end
end
