-- A contender of compare.mjs.
local statewick = require("statewick")

local SLICES = 10

local events = {}
for name in io.lines("events.txt") do
    events[#events + 1] = name
end
local chart = assert(statewick.load(assert(io.open("npc.json", "rb")):read("*a")))
local machine = assert(statewick.machine(chart, {}))

local function feed(from, count)
    for position = from + 1, from + count do
        machine:send(events[position])
    end
end

machine:start()
feed(0, #events)
print(machine:get("sum"))
local count = math.floor(#events / SLICES)
for slice = 0, SLICES - 1 do
    local start = os.clock()
    feed(slice * count, count)
    print(("%.0f"):format((os.clock() - start) * 1e9 / count))
end
