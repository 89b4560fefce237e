// glTF and 3MF: the formats with scenes in them.
#include "support/model_checks.hpp"

using namespace cell3d;
using namespace testing;

TEST_CASE("a glTF's geometry reads the same however it is stored") {
  const ModelFolder folder;
  folder.make(R"(
g = Gltf(); g.add('nodes', mesh=g.box()); g.save('plain.glb')
save('my data.bin', g.data); g.save('spaces.gltf', 'my%20data.bin'); g.save('lost.gltf', 'lost.bin')
save('cut.glb', open('plain.glb', 'rb').read()[:-9])
g['extensionsRequired'] = ['ACME_origami']; g.save('unknown.glb')
subprocess.run('gltfpack -i plain.glb -o meshopt.glb -cc -noq', shell=True, check=True)

g = Gltf(extensionsRequired=['KHR_mesh_quantization'])
g.add('nodes', mesh=g.box(POSITION=g.accessor(np.sign(BOX) * 65535, 'u2', normalized=True)), scale=[1, 2, 3])
g.save('quantized.glb')

save('box.obj', ''.join('v %d %d %d\n' % p for p in BOX) + ''.join('f %d %d %d\n' % (a + 1, b + 1, c + 1) for a, b, c in FACES))
subprocess.run('draco_encoder -i box.obj -o box.drc -qp 0', shell=True, check=True)
g = Gltf(extensionsRequired=['KHR_draco_mesh_compression'])
packing = dict(bufferView=g.view(open('box.drc', 'rb').read()), attributes=dict(POSITION=0))
g.add('nodes', mesh=g.add('meshes', primitives=[dict(
    attributes=dict(POSITION=g.add('accessors', componentType=5126, count=8, type='VEC3')),
    indices=g.add('accessors', componentType=5125, count=36, type='SCALAR'), extensions=dict(KHR_draco_mesh_compression=packing))]))
g.save('draco.glb')

# Half of a shift that is stored only for the four vertices that it moves.
g = Gltf()
sparse = dict(count=4, indices=dict(bufferView=g.view(bytes([4, 5, 6, 7])), componentType=5121), values=dict(bufferView=g.view(pack('<3f', -8, 0, 0) * 4)))
shift = g.add('accessors', componentType=5126, count=8, type='VEC3', sparse=sparse)
g.add('nodes', mesh=g.box([(5 * x, y, z) for x, y, z in BOX], targets=[dict(POSITION=shift)]), weights=[0.5])
g.save('morphed.glb')

# The joint's scale of 4 and the inverse bind's of 1/4 cancel, and the mesh's own node is ignored.
g = Gltf()
joint = g.add('nodes', scale=[4, 4, 4])
skin = g.add('skins', joints=[joint], inverseBindMatrices=g.accessor([np.diag([.25, .25, .25, 1])]))
g.add('nodes', skin=skin, scale=[9, 9, 9], mesh=g.box(JOINTS_0=g.accessor([(0, 0, 0, 0)] * 8, 'u1'), WEIGHTS_0=g.accessor([(1, 0, 0, 0)] * 8)))
g.save('rigged.glb')

g = Gltf()
places = dict(TRANSLATION=g.accessor([(0, 0, 0), (9, 0, 0)]), ROTATION=g.accessor([(0, 0, 0, 1), (0, 0, .5 ** .5, .5 ** .5)]))
g.add('nodes', mesh=g.box(), extensions=dict(EXT_mesh_gpu_instancing=dict(attributes=places)))
g.save('instanced.glb')

g = Gltf(scenes=[dict(nodes=[0])]); g.add('nodes', mesh=g.box(), children=[0]); g.save('loop.glb')
g = Gltf(); g.add('nodes', mesh=g.box()); g['accessors'][0]['count'] = 9; g.save('overrun.glb')
)");
  for (const std::string name : {"plain.glb", "spaces.gltf", "meshopt.glb", "quantized.glb",
                                 "draco.glb", "morphed.glb", "rigged.glb"})
    CHECK_MESSAGE(folder.info(name) == box_info, name);
  CHECK(folder.info("instanced.glb") == "vertices: 16\ntriangles: 24\nsize: 9 2 3\n");
  CHECK(contains(folder.refusal("unknown.glb"), "needs the extension ACME_origami"));
  CHECK(contains(folder.refusal("lost.gltf"), "lost.bin, which is missing"));
  CHECK(contains(folder.refusal("cut.glb"), "cut short"));
  CHECK(contains(folder.refusal("loop.glb"), "damaged"));
  CHECK(contains(folder.refusal("overrun.glb"), "damaged"));
}

TEST_CASE("a glTF's texture has its own uvs, transform, wrapping and colour") {
  const ModelFolder folder;
  folder.make(R"(
pixels = RED, GREEN
Gltf().square(pixels, [(0, 2)]).save('repeat.glb')
Gltf().square(pixels, [(0, 2)], sampler=dict(wrapS=33071)).save('clamp.glb')
Gltf().square(pixels, [(0, 2)], sampler=dict(wrapS=33648)).save('mirror.glb')
Gltf().square(pixels, [(0, 1), (1, 0)], texCoord=1).save('second.glb')
Gltf().square(pixels, [(0, 1)], extensions=dict(KHR_texture_transform=dict(scale=[2, 1], offset=[.5, 0]))).save('moved.glb')
Gltf().square(pixels, [(0, 1)], kind='WEBP').save('webp.glb')
Gltf().square([RED, (0, 255, 255, 255)], [(0, 1)], factor=[1, 1, 0, 1]).save('tinted.glb')
g = Gltf(); g.add('nodes', mesh=g.box(material=dict(pbrMetallicRoughness=dict(baseColorFactor=[0, 0, 1, 1])))); g.save('plain.glb')
g = Gltf().square(pixels, [(0, 1)]); g['images'] = [dict(uri='gone.png')]; g.save('bare.glb')
)");
  CHECK(folder.stripes("repeat.glb", 4) == "rgrg");
  CHECK(folder.stripes("clamp.glb", 4) == "rggg");
  CHECK(folder.stripes("mirror.glb", 4) == "rggr");
  CHECK(folder.stripes("second.glb", 4) == "ggrr");
  CHECK(folder.stripes("moved.glb", 4) == "grgr");
  CHECK(folder.stripes("webp.glb", 4) == "rrgg");
  CHECK(folder.stripes("tinted.glb", 4) == "rrgg");
  CHECK(folder.stripes("plain.glb", 1) == "b");
  CHECK(contains(folder.info("bare.glb"), "cannot read the texture gone.png"));
}

TEST_CASE("what is cut out or nearly clear hides nothing, and glass alone still shows") {
  const ModelFolder folder;
  folder.make(R"(
def paint(*color, **more):
    return dict(pbrMetallicRoughness=dict(baseColorFactor=color), **more)
def before_blue(name, g):
    g.add('nodes', mesh=g.box(material=paint(0, 0, 1, 1)), scale=[1, .5, .001], translation=[0, 0, -.01])
    g.save(name)
pixels = RED, CLEAR, GREEN, CLEAR
before_blue('mask.glb', Gltf().square(pixels, [(0, 1)], dict(alphaMode='MASK')))
before_blue('opaque.glb', Gltf().square(pixels, [(0, 1)]))
before_blue('blend.glb', Gltf().square([RED], [(0, 1)], dict(alphaMode='BLEND'), factor=[1, 1, 1, .2]))
before_blue('faint.glb', Gltf().square([(255, 0, 0, 30)], [(0, 1)], dict(alphaMode='BLEND')))
before_blue('clear.glb', Gltf().square([RED], [(0, 1)], dict(extensions=dict(KHR_materials_transmission=dict(transmissionFactor=1)))))
Gltf().square([RED], [(0, 1)], dict(alphaMode='BLEND'), factor=[1, 1, 1, .02]).save('alone.glb')
)");
  CHECK(folder.stripes("mask.glb", 4) == "rbgb");
  CHECK(folder.stripes("opaque.glb", 4) == "rrgr");
  for (const std::string name : {"blend.glb", "faint.glb", "clear.glb"})
    CHECK_MESSAGE(folder.stripes(name, 4) == "bbbb", name);
  CHECK(red(color_of(folder.front("alone.glb").at(40, 12))) > 120);
}

TEST_CASE("a 3MF's build places objects from any of its parts") {
  const ModelFolder folder;
  folder.make(R"(
three_mf('zip64.3mf', box_object(), zip64=True)
three_mf('inches.3mf', box_object(), root='unit="inch"')
# Turned a quarter about z, and then stretched along x. The modifier is not printed.
parts = '<component p:path="/3D/Objects/a.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/>'
parts += '<component p:path="/3D/Objects/a.model" objectid="2" transform="9 0 0 0 9 0 0 0 9 0 0 0"/>'
three_mf('project.3mf', f'<object id="1"><components>{parts}</components></object>',
         '<item objectid="1" transform="5 0 0 0 1 0 0 0 1 100 100 0"/>', 'requiredextensions="p"',
         {'3D/Objects/a.model': box_object() + box_object('id="2" type="other"')})
three_mf('secret.3mf', box_object(), root='xmlns:s="http://example.org/securecontent" requiredextensions="s"')
three_mf('loop.3mf', '<object id="1"><components><component objectid="1"/></components></object>')
doubles = ''.join(f'<object id="{i}"><components>' + f'<component objectid="{i + 1}"/>' * 2 + '</components></object>' for i in range(1, 60))
three_mf('doubling.3mf', doubles + box_object('id="60"'))
whole = open('inches.3mf', 'rb').read()
save('cut.3mf', whole[:len(whole) // 2])
at = whole.rindex(b'PK\3\4') + 22  # the last member's size, unpacked
save('huge.3mf', whole[:at] + pack('<I', 3 << 30) + whole[at + 4:])
)");
  CHECK(folder.info("zip64.3mf") == box_info);
  CHECK(folder.info("inches.3mf") == box_info + "unit: inch\n");
  CHECK(folder.info("project.3mf") == "vertices: 8\ntriangles: 12\nsize: 10 1 3\n");
  CHECK(contains(folder.refusal("secret.3mf"), "securecontent"));
  CHECK(contains(folder.refusal("loop.3mf"), "a part of itself"));
  CHECK(contains(folder.refusal("doubling.3mf"), "limit of a million objects"));
  CHECK(contains(folder.refusal("cut.3mf"), "cut short"));
  CHECK(contains(folder.refusal("huge.3mf"), "limit of 1 GB"));
}

TEST_CASE("a 3MF's colours come from its objects, its triangles or its textures") {
  const ModelFolder folder;
  folder.make(R"(
bases = '<basematerials id="7"><base displaycolor="#FF0000"/><base displaycolor="#0000FFFF"/></basematerials>'
colors = '<m:colorgroup id="8"><m:color color="#FF0000"/><m:color color="#00FF00"/></m:colorgroup>'
three_mf('object.3mf', bases + box_object('id="1" pid="7" pindex="1"'))
three_mf('triangles.3mf', bases + colors + box_object('id="1" pid="7" pindex="1"', lambda face: 'pid="8" p1="1"'))
texture = '<m:texture2d id="5" path="/3D/t.png"/><m:texture2dgroup id="6" texid="5"><m:tex2coord u="0" v="0"/><m:tex2coord u=".99" v="0"/></m:texture2dgroup>'
three_mf('texture.3mf', texture + box_object(marks=lambda face: 'pid="6" p1="%d" p2="%d" p3="%d"' % tuple(BOX[i][0] for i in face)),
         others={'3D/t.png': image(GREEN, BLUE)})
)");
  CHECK(folder.stripes("object.3mf", 2) == "bb");
  CHECK(folder.stripes("triangles.3mf", 2) == "gg");
  CHECK(folder.stripes("texture.3mf", 2) == "gb");
}

TEST_CASE("nodes place their meshes, and a model without faces is points") {
  const Scratch scratch;
  const std::string twice = scratch.write(
      "n.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0, "children": [1], "scale": [2, 2, 2]}, {"mesh": 0, "translation": [9, 0, 0]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})");
  CHECK(run("mesh-term --info " + twice).out == "vertices: 6\ntriangles: 2\nsize: 20 2 0\n");
  CHECK(drawn(picture_of("mesh-term " +
                         scratch.write("c.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 1\nv 0 0 1\n")))
            .count == 5);
}
