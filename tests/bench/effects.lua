-- effects.txt as LuaJIT coroutines, which write the same draws into a C array.
-- It takes and prints what vm_bench.c does.

local ffi = require("ffi")
local yield, floor, sin, cos, min, max = coroutine.yield, math.floor, math.sin, math.cos, math.min, math.max

local FIRST, KINDS, OBJECTS, FRAMES = tonumber(arg[1]), tonumber(arg[2]), tonumber(arg[3]), tonumber(arg[4])
local PHASES, NORMAL, ADD, FILL = 16, 0, 1, 7
local WHITE, CYAN, PINK = 0xffffffff, 0x40d8ff, 0xff5090

local draws = ffi.new([[struct { float x, y, sx, sy, rot; uint32_t color; uint16_t sprite, shape;
    uint8_t mode, channels, layer, zero; float left, top, right, bottom; }[?] ]], 3 * OBJECTS)
local count = 0

---@type fun(sprite: integer, x: number, y: number, sx: number, sy: number, rot: number, color: number, mode: integer): ffi.cdata*
local function draw(sprite, x, y, sx, sy, rot, color, mode)
    local d = draws[count]
    count = count + 1
    d.sprite, d.x, d.y, d.sx, d.sy, d.rot, d.color, d.mode = sprite, x, y, sx, sy, rot, color, mode
    d.shape, d.channels, d.layer = 0, 15, 0
    return d
end

---@type fun(d: ffi.cdata*, shape: integer, left: number, top: number, right: number, bottom: number)
local function cut(d, shape, left, top, right, bottom)
    d.shape, d.left, d.top, d.right, d.bottom = shape, left, top, right, bottom
end

---@type fun(a: number, b: number, t: number): number
local function lerp(a, b, t) return a + (b - a) * t end

---@type fun(rgb: integer, a: number): number
local function alpha(rgb, a) return floor(min(max(a, 0), 255) + 0.5) * 0x1000000 + rgb end

---@type fun(r: number, g: number, b: number): number
local function opaque(r, g, b)
    return 0xff000000 + floor(r + 0.5) * 0x10000 + floor(g + 0.5) * 0x100 + floor(b + 0.5)
end

---@type fun(t: number): number
local function out_cubic(t) return 1 - (1 - t) * (1 - t) * (1 - t) end

---@type fun(amount: number)
local function lit_key(amount)
    draw(1, 0, amount / 64, 1, 1, 0, WHITE, NORMAL)
    draw(2, 0, 4, 1, 1, 0, alpha(PINK, amount), ADD)
    draw(7, 0, 8, 1.1, 0.6, 0, alpha(PINK, amount), ADD)
end

local fade = {} ---@type number[]
for i = 1, 16 do fade[i] = alpha(0xff0000, 272 - 17 * i) end

---@type (fun(luck: number))[]
local events = {
    function()
        while true do
            for i = 1, 16 do draw(0, -13, -10, 1, 1, 0, fade[i], NORMAL) yield() end
        end
    end,
    function()
        while true do
            for i = 0, 15 do draw(0, -13, -10, 1, 1, 0, alpha(0xff0000, lerp(255, 0, i / 15)), NORMAL) yield() end
        end
    end,
    function()
        while true do
            for i = 0, 3 do lit_key(lerp(32, 255, i / 3)) yield() end
            for i = 0, 29 do lit_key(lerp(255, 0, 1 - (1 - i / 29) * (1 - i / 29))) yield() end
        end
    end,
    function()
        while true do
            for i = 0, 29 do
                local t = out_cubic(i / 29)
                draw(7, 0, 0, lerp(1.5, 1, t), lerp(0.9, 0.5, t), 0, alpha(CYAN, lerp(255, 60, t)), ADD)
                draw(3, 0, 0, lerp(1.25, 1, t), lerp(1.25, 1, t), 0, WHITE, NORMAL)
                yield()
            end
        end
    end,
    function(luck)
        local trail = 1
        while true do
            trail = max(luck, trail - 0.004)
            local color = opaque(min(max(640 - 760 * luck, 0), 255), min(520 * luck, 255), 90)
            draw(4, 0, 0, 1, 1, 0, WHITE, NORMAL)
            cut(draw(5, 42, 12, 1, 1, 0, WHITE, NORMAL), 1, 0, 0, trail * 152, 16)
            cut(draw(5, 42, 12, 1, 1, 0, color, NORMAL), 1, 0, 0, luck * 152, 16)
            yield()
        end
    end,
    function()
        for start = 0, math.huge, 40 do
            for i = 0, 39 do
                local t = out_cubic(i / 39)
                local shake, tilt = sin((start + i) * 1.3) * lerp(9, 0, t), math.rad(lerp(14, 0, t))
                draw(6, shake, 0, 1, 1, tilt, WHITE, NORMAL)
                draw(6, shake, 0, 1, 1, tilt, alpha(0xffffff, lerp(255, -100, t)), FILL)
                yield()
            end
        end
    end,
    function(luck)
        local angle = luck * 2 * math.pi
        for start = 0, math.huge, 45 do
            for i = 0, 44 do
                local t, frame = out_cubic(i / 44), start + i
                draw(9, cos(angle) * lerp(0, 60, t), sin(angle) * lerp(0, 60, t) + frame * frame / 90,
                    lerp(1, 0.2, t), lerp(1, 0.2, t), angle,
                    opaque(0xff, lerp(0xff, 0xc8, t), lerp(0xff, 0x50, t)), ADD)
                yield()
            end
        end
    end,
    function()
        while true do
            for i = 0, 28 do
                cut(draw(0, 0, 0, 1, 1, 0, alpha(0, 255 * (i / 28) * (i / 28)), NORMAL), 2, -320, -160, 320, 160)
                yield()
            end
        end
    end,
}

local state = 1
---@type fun(limit: integer): integer
local function below(limit)
    state = state * 48271 % 2147483647
    return state % limit
end

local objects = {} ---@type function[]
for i = 1, OBJECTS do
    local resume = coroutine.wrap(events[1 + FIRST + below(KINDS)])
    local luck = below(1000) / 1000
    for _ = below(PHASES), PHASES - 1 do
        count = 0
        resume(luck)
    end
    objects[i] = resume
end

local best = math.huge
for _ = 1, FRAMES do
    local start = os.clock()
    count = 0
    for i = 1, OBJECTS do objects[i]() end
    best = min(best, os.clock() - start)
end

local sum = 0
for i = 0, count - 1 do
    local d = draws[i]
    sum = sum + d.sprite + d.mode + d.x + d.y + d.sx + d.sy + d.rot + d.color % 251
end
print(best, count, sum)
