-- acc for LÖVE 11.3 or later: runs a built folder through the shared library, and draws it.
-- `make` writes acc.lua from this file, with the declarations of acc.h filled in.
local ffi = require("ffi")

ffi.cdef([=[
@DECLARATIONS@
]=])

local acc = {}

---@return ffi.namespace*
local function load_library()
  local name = ffi.os == "Windows" and "acc.dll" or "libacc.so.@ABI_VERSION@"
  local places = {
    love.filesystem.getSource() .. "/" .. name,
    love.filesystem.getSourceBaseDirectory() .. "/" .. name,
    [[@libdir@/]] .. name,
    name,
  }
  local reasons = {}
  for i, place in ipairs(places) do
    local found, result = pcall(ffi.load, place)
    if found then
      return result
    end
    reasons[i] = result
  end
  local advice = " belongs beside main.lua, or beside the packed game, but did not load:\n"
  error("acc: " .. name .. advice .. table.concat(reasons, "\n"), 0)
end

local C = load_library()
local version = ("%d.%d"):format(C.acc_version() / 1000000, C.acc_version() / 1000 % 1000)
assert(version == "@ABI_VERSION@", "acc: acc.lua is of version @ABI_VERSION@, and the library of " .. version)

-- ---- Assets ------------------------------------------------------------------------------------

---@class acc.Assets
---@field private handle ffi.cdata*
---@field private textures love.Image[]
local Assets = {}
Assets.__index = Assets

-- LÖVE reads the files, so that they may lie inside a packed game.
---@param folder string
---@param within string
---@param files {[1]: string, [2]: string, [3]: integer}[]
local function read_files(folder, within, files)
  for _, name in ipairs(love.filesystem.getDirectoryItems(folder .. "/" .. within)) do
    local path = within .. name
    local hidden = name:sub(1, 1) == "."
    if not hidden and love.filesystem.getInfo(folder .. "/" .. path, "directory") then
      read_files(folder, path .. "/", files)
    elseif not hidden then
      files[#files + 1] = { path, assert(love.filesystem.read(folder .. "/" .. path)) }
    end
  end
end

---@param image ffi.cdata*
---@return love.Image
local function upload(image)
  local pixels = love.image.newImageData(image.width, image.height)
  C.acc_premultiply_pixels(pixels:getFFIPointer(), image.pixels, image.width * image.height)
  return love.graphics.newImage(pixels, { linear = true })
end

---Loads what `acc build` wrote. A failure is an error that names the file.
---@param folder string
---@return acc.Assets
function acc.load(folder)
  folder = folder:gsub("\\", "/"):gsub("^%./", ""):gsub("/$", "")
  if not love.filesystem.getInfo(folder, "directory") then
    error("acc: there is no folder '" .. folder .. "' within the game's own, which is all that LÖVE reads", 2)
  end
  local files, failure = {}, ffi.new("acc_error")
  read_files(folder, "", files)
  local handle = C.acc_assets_load_memory(ffi.new("acc_file[?]", #files, files), #files, failure)
  if handle == nil then
    error("acc: in " .. folder .. ": " .. ffi.string(failure.text), 2)
  end
  local assets = { handle = ffi.gc(handle, C.acc_assets_free), folder = folder, textures = {} }
  assets.sprites, assets.program = C.acc_assets_sprites(handle), C.acc_assets_program(handle)
  for texture = 0, C.acc_texture_count(assets.sprites) - 1 do
    assets.textures[texture] = upload(C.acc_assets_image(handle, texture))
  end
  return setmetatable(assets, Assets)
end

---The names of the events, in the order of their numbers.
---@return string[]
function Assets:events()
  local names = {}
  for event = 0, C.acc_name_count(self.program, C.ACC_EVENTS) - 1 do
    names[#names + 1] = ffi.string(C.acc_name(self.program, C.ACC_EVENTS, event))
  end
  return names
end

local kinds = { event = C.ACC_EVENTS, input = C.ACC_INPUTS, global = C.ACC_GLOBALS, box = C.ACC_BOX_KINDS }

-- An unknown name is an error at the game's own line.
---@param assets acc.Assets
---@param kind "event"|"input"|"global"|"box"
---@param name string
---@return integer
local function number_of(assets, kind, name)
  local number = C.acc_find(assets.program, kinds[kind], name)
  if number == C.ACC_NOT_FOUND then
    error(("acc: %s/obj.oc has no %s '%s'"):format(assets.folder, kind, name), 3)
  end
  return number
end

---@param value any
---@param what string
---@return number
local function require_number(value, what)
  if type(value) ~= "number" then
    error(("acc: %s must be a number, not a %s"):format(what, type(value)), 3)
  elseif math.abs(value) == math.huge or value ~= value then
    error(("acc: %s must be finite, not %s"):format(what, value), 3)
  end
  return value
end

---@param status integer
local function require_ok(status)
  if status ~= C.ACC_OK then
    error("acc: " .. ffi.string(C.acc_status_text(status)), 3)
  end
end

-- ---- Objects -----------------------------------------------------------------------------------

---An object is one table for as long as it lives, so the game may keep its own fields in it.
---@class acc.Object
---@field private _world acc.World
---@field private _handle ffi.cdata*
local Object = {}
Object.__index = Object

---@param world acc.World
---@param handle ffi.cdata*
---@return acc.Object
local function object_of(world, handle)
  local id = tonumber(handle.id)
  world.objects[id] = world.objects[id]
    or setmetatable({ _world = world, _handle = ffi.new("acc_object", handle) }, Object)
  return world.objects[id]
end

---@return boolean
function Object:alive()
  return C.acc_alive(self._world.core, self._handle)
end

---@param event string
function Object:fire(event)
  C.acc_fire(self._world.core, self._handle, number_of(self._world.assets, "event", event))
end

---@param event string
function Object:restart(event)
  C.acc_restart(self._world.core, self._handle, number_of(self._world.assets, "event", event))
end

---@param x number
---@param y number
function Object:move(x, y)
  C.acc_move(self._world.core, self._handle, require_number(x, "x"), require_number(y, "y"))
end

---Marks the next step as a jump, which is not blended.
function Object:snap()
  C.acc_snap(self._world.core, self._handle)
end

---@param steps integer 0 thaws it, and math.huge holds it until then
function Object:freeze(steps)
  if type(steps) ~= "number" or steps < 0 or steps ~= math.floor(steps) then
    error(("acc: freeze takes a whole number of steps, at 60 a second, not %s"):format(steps), 2)
  end
  C.acc_freeze(self._world.core, self._handle, math.min(steps, 0xffffffff))
end

function Object:remove()
  C.acc_end(self._world.core, self._handle)
end

---@param input string
---@param value number|string
function Object:set(input, value)
  local world = self._world
  local number = number_of(world.assets, "input", input)
  if C.acc_input_at(world.assets.program, number).text == nil then
    C.acc_set_input(world.core, self._handle, number, require_number(value, input))
  elseif Object.alive(self) then
    require_ok(C.acc_set_text(world.core, self._handle, number, tostring(value)))
  end
end

---@param input string
---@return number|string
function Object:get(input)
  local world = self._world
  local number = number_of(world.assets, "input", input)
  if C.acc_input_at(world.assets.program, number).text == nil then
    return C.acc_get_input(world.core, self._handle, number)
  end
  return ffi.string(C.acc_get_text(world.core, self._handle, number))
end

---@param object acc.Object
---@return ffi.cdata*
local function inspect(object)
  local info = ffi.new("acc_object_info", { facing = 1 })
  C.acc_inspect(object._world.core, object._handle, info)
  return info
end

---@alias acc.Pose table<"x"|"y"|"sx"|"sy"|"scale"|"rot"|"color"|"depth"|"facing", number>

local POSE_FIELDS = "x y sx sy scale rot color depth facing"
---@type table<string, boolean>
local IS_POSE_FIELD = {}
for field in POSE_FIELDS:gmatch("%S+") do
  IS_POSE_FIELD[field] = true
end

---Sets the fields that `changes` has, and gives the whole pose. `scale` multiplies any `sx` and `sy`
---that come with it, as in a script.
---@param changes acc.Pose?
---@return acc.Pose
function Object:pose(changes)
  local core, handle = self._world.core, self._handle
  if changes then
    for field, value in pairs(changes) do
      if not IS_POSE_FIELD[field] then
        error(("acc: a pose has no '%s'; it has %s"):format(field, POSE_FIELDS), 2)
      end
      require_number(value, field)
    end
    local old, scale = C.acc_get_pose(core, handle), changes.scale
    local sx = scale and scale * (changes.sx or 1) or changes.sx or old.sx
    local sy = scale and scale * (changes.sy or 1) or changes.sy or old.sy
    local x, y, rot = changes.x or old.x, changes.y or old.y, changes.rot or old.rot
    C.acc_set_pose(core, handle, ffi.new("acc_pose", x, y, sx, sy, rot, (changes.color or old.color) % 2 ^ 32))
    if changes.depth then
      C.acc_set_depth(core, handle, changes.depth)
    end
    if changes.facing then
      C.acc_set_facing(core, handle, changes.facing < 0 and -1 or 1)
    end
  end
  local pose = C.acc_get_pose(core, handle)
  local whole = { x = pose.x, y = pose.y, sx = pose.sx, sy = pose.sy, rot = pose.rot, color = pose.color }
  whole.depth, whole.facing = C.acc_get_depth(core, handle), inspect(self).facing
  return whole
end

---The object that it is attached to, if any.
---@return acc.Object?
function Object:parent()
  local info = inspect(self)
  return info.parent.id ~= 0 and object_of(self._world, info.parent) or nil
end

-- ---- Worlds ------------------------------------------------------------------------------------

---@class acc.World
---@field package assets acc.Assets
---@field package core ffi.cdata*
---@field package objects table<number, acc.Object>
local World = {}
World.__index = World

---@param world acc.World
---@param assets acc.Assets
local function allocate(world, assets)
  if getmetatable(assets) ~= Assets then
    error("acc: this takes what acc.load gives, not a " .. type(assets), 3)
  elseif assets.program == nil then
    error("acc: " .. assets.folder .. " has no obj.oc, as its project has no obj.txt", 3)
  end
  local size = C.acc_world_size(assets.program, world.options)
  local core, memory = ffi.new("acc_world"), love.data.newByteData(tonumber(size))
  assert(C.acc_world_init(core, assets.program, world.options, memory:getFFIPointer(), size))
  world.assets, world.core, world.memory = assets, core, memory
end

---@param options table<string, integer>? fields of acc_world_options, such as objects and seed
---@return acc.World
function Assets:world(options)
  local world = { options = ffi.new("acc_world_options", { track_draws = true }), objects = {} }
  for name, value in pairs(options or {}) do
    if not ffi.offsetof("acc_world_options", tostring(name)) then
      error(("acc: a world has no option '%s'"):format(tostring(name)), 2)
    end
    world.options[name] = value
  end
  allocate(world, self)
  return setmetatable(world, World)
end

---Goes on with a newer build of the same project, and keeps every object.
---@param assets acc.Assets
---@return boolean kept_all
function World:adopt(assets)
  local old = { self.core, self.memory, self.assets }
  allocate(self, assets)
  local kept_all = C.acc_world_adopt(self.core, old[1])
  old[2]:release()
  return kept_all
end

---If the world is full, the object is not alive.
---@param event string
---@param x number?
---@param y number?
---@return acc.Object
function World:start(event, x, y)
  x, y = require_number(x or 0, "x"), require_number(y or 0, "y")
  return object_of(self, C.acc_start(self.core, number_of(self.assets, "event", event), x, y))
end

---@param global string
---@param value number|string
function World:set(global, value)
  local number = number_of(self.assets, "global", global)
  if C.acc_global_at(self.assets.program, number).text == nil then
    C.acc_set_global(self.core, number, require_number(value, global))
  else
    require_ok(C.acc_set_global_text(self.core, number, tostring(value)))
  end
end

function World:step()
  for id, object in pairs(self.objects) do
    self.objects[id] = Object.alive(object) and object or nil
  end
  C.acc_step(self.core)
  self.fraction = 1
end

-- After a stall, more time than this is dropped, so that the game does not race to catch up.
local MOST_STEPS_OWED = 8

---Takes the steps that `seconds` are worth, and has `draw` blend the last two. `turn` is called
---before each step, and `after` after it.
---@param seconds number
---@param turn fun()?
---@param after fun()?
function World:update(seconds, turn, after)
  seconds = math.max(require_number(seconds, "seconds"), 0)
  self.owed = math.min((self.owed or 0) + seconds * C.ACC_STEPS_PER_SECOND, MOST_STEPS_OWED)
  while self.owed >= 1 do
    self.owed = self.owed - 1
    if turn then
      turn()
    end
    self:step()
    if after then
      after()
    end
  end
  self.fraction = self.owed
end

---What the scripts emitted in the last step.
---@return {name: string, value: number, x: number, y: number, object: acc.Object}[]
function World:cues()
  local cues = {}
  for i = 1, self.core.cues.count do
    local cue = self.core.cues.items[i - 1]
    local name = ffi.string(C.acc_name(self.assets.program, C.ACC_CUES, cue.cue))
    cues[i] = { name = name, value = cue.value, x = cue.x, y = cue.y, object = object_of(self, cue.object) }
  end
  return cues
end

---The pairs of objects where a box of the first kind overlaps one of the second.
---@param kind_a string
---@param kind_b string
---@return {a: acc.Object, b: acc.Object}[]
function World:overlaps(kind_a, kind_b)
  local a, b = number_of(self.assets, "box", kind_a), number_of(self.assets, "box", kind_b)
  local count = tonumber(C.acc_overlaps(self.core, a, b, nil, 0))
  local found, result = ffi.new("acc_pair[?]", count), {}
  for i = 1, count > 0 and tonumber(C.acc_overlaps(self.core, a, b, found, count)) or 0 do
    result[i] = { a = object_of(self, found[i - 1].a), b = object_of(self, found[i - 1].b) }
  end
  return result
end

---What went wrong in the last step, each as "obj.txt:12: what".
---@return string[]
function World:faults()
  local faults = {}
  for i = 1, self.core.faults.count do
    local fault = self.core.faults.items[i - 1]
    local source = C.acc_source_of(self.assets.program, fault.code_offset)
    faults[i] = ("%s:%d: %s"):format(ffi.string(source.file), source.line, ffi.string(C.acc_fault_text(fault.kind)))
  end
  return faults
end

-- ---- Drawing -----------------------------------------------------------------------------------

-- LÖVE has named blend modes, and no factors. Its `multiply` is d * s, so like `min` it needs the
-- colour over white.
local modes = {
  [C.ACC_MODE_NORMAL] = { "alpha" },
  [C.ACC_MODE_ADD] = { "add" },
  [C.ACC_MODE_SUB] = { "subtract" },
  [C.ACC_MODE_MULTIPLY] = { "multiply", over_white = 1 },
  [C.ACC_MODE_SCREEN] = { "screen" },
  [C.ACC_MODE_MAX] = { "lighten" },
  [C.ACC_MODE_MIN] = { "darken", over_white = 1 },
  [C.ACC_MODE_FILL] = { "alpha", white_texel = 1 },
}

local SHADER = [[
uniform float white_texel, over_white;
vec4 effect(vec4 color, Image image, vec2 place, vec2 pixel) {
  vec4 texel = Texel(image, place);
  texel.rgb = mix(texel.rgb, vec3(texel.a), white_texel);
  vec4 result = texel * vec4(color.rgb * color.a, color.a);
  return vec4(result.rgb + over_white * (1.0 - result.a), result.a);
}]]

local VERTEX_FORMAT = {
  { "VertexPosition", "float", 2 },
  { "VertexColor", "byte", 4 },
  { "VertexTexCoord", "float", 2 },
}

-- A list is drawn in parts of this many draws, since the room for each is that of the worst case.
local DRAWS_AT_ONCE = 1024
local shader, mesh, vertices, batches, part

local function make_renderer()
  local capacity = DRAWS_AT_ONCE * C.ACC_EXACT_VERTICES_PER_DRAW
  shader = love.graphics.newShader(SHADER)
  mesh = love.graphics.newMesh(VERTEX_FORMAT, capacity, "triangles", "dynamic")
  vertices = love.data.newByteData(capacity * ffi.sizeof("acc_vertex"))
  batches, part = ffi.new("acc_batch[?]", DRAWS_AT_ONCE), ffi.new("acc_draw_list[1]")
end

---@param mode table
---@param channels integer
local function draw_mesh(mode, channels)
  local function has(channel)
    return bit.band(channels, channel) ~= 0
  end
  shader:send("white_texel", mode.white_texel or 0)
  shader:send("over_white", mode.over_white or 0)
  love.graphics.setBlendMode(mode[1], "premultiplied")
  love.graphics.setColorMask(has(C.ACC_RED), has(C.ACC_GREEN), has(C.ACC_BLUE), has(C.ACC_ALPHA))
  love.graphics.draw(mesh)
end

---@param assets acc.Assets
---@param batch ffi.cdata*
local function draw_batch(assets, batch)
  local texture, mode = assets.textures[batch.texture], modes[batch.mode]
  if texture then
    texture:setFilter(batch.nearest and "nearest" or "linear")
    mesh:setTexture(texture)
  else
    mesh:setTexture()
  end
  mesh:setDrawRange(batch.first_vertex + 1, batch.vertex_count)
  if mode[1] == "alpha" then
    return draw_mesh(mode, batch.channels)
  end
  -- acc blends alpha normally in every mode, and LÖVE does not. Only a canvas has any to blend.
  draw_mesh(mode, bit.band(batch.channels, bit.bnot(C.ACC_ALPHA)))
  if love.graphics.getCanvas() then
    draw_mesh(modes[C.ACC_MODE_NORMAL], bit.band(batch.channels, C.ACC_ALPHA))
  end
end

-- How many of the draws lie below the layer.
---@param draws ffi.cdata*
---@param layer integer
---@return integer
local function count_below(draws, layer)
  local low, high = 0, draws.count
  while low < high do
    local middle = math.floor((low + high) / 2)
    if draws.items[middle].layer < layer then
      low = middle + 1
    else
      high = middle
    end
  end
  return low
end

---Draws under LÖVE's current transform, colour, scissor and canvas, and leaves its state as it was.
---@param first_layer integer?
---@param last_layer integer? by default the first, or with neither the top one
function World:draw(first_layer, last_layer)
  if not mesh then
    make_renderer()
  end
  local draws = C.acc_blend_steps(self.core, self.fraction or 1)
  love.graphics.push("all")
  love.graphics.setShader(shader)
  love.graphics.setMeshCullMode("none")
  part[0] = draws[0]
  local past = count_below(draws, (last_layer or first_layer or C.ACC_LAYERS) + 1)
  for first = count_below(draws, first_layer or 0), past - 1, DRAWS_AT_ONCE do
    part[0].items, part[0].count = draws.items + first, math.min(DRAWS_AT_ONCE, past - first)
    local count = C.acc_make_exact_batches(self.assets.sprites, part, nil, vertices:getFFIPointer(), batches)
    if count > 0 then
      mesh:setVertices(vertices, 1, batches[count - 1].first_vertex + batches[count - 1].vertex_count)
    end
    for i = 0, count - 1 do
      draw_batch(self.assets, batches[i])
    end
  end
  love.graphics.pop()
end

return acc
