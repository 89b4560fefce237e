// STL, PLY, OBJ and clouds as people save them, and what is said of other files.
#include "support/model_checks.hpp"

using namespace cell3d;
using namespace testing;

TEST_CASE("an STL reads the same however it was saved") {
  const ModelFolder folder;
  folder.make(R"(
save('solid.stl', stl(b'solid box'))
save('padded.stl', stl() + bytes(77))
save('uncounted.stl', stl()[:80] + bytes(4) + stl()[84:])
facets = ''.join('facet normal 0 0 0\r\nouter loop\r\n' + ''.join('vertex %e %e %e\r\n' % (x + 5e6, y, z) for x, y, z in (BOX[i] for i in f))
                 + 'endloop\r\nendfacet\r\n' for f in FACES)
text = '\ufeffsolid my vertex\r\n' + facets + 'endsolid'
save('capitals.stl', text.upper())
save('cut.stl', stl()[:-50])
save('cut-text.stl', text[:-8])
save('viscam.stl', stl(marks=lambda face: 0x8000 | 31 << 10))
save('magics.stl', stl(b'COLOR=\0\xff\0\xff', lambda face: 0x8000 if 0 in face and 4 in face else 31 << 10))
)");
  for (const std::string name : {"solid.stl", "padded.stl", "uncounted.stl", "capitals.stl"})
    CHECK_MESSAGE(folder.info(name) == box_info, name);
  CHECK(contains(folder.refusal("cut.stl"), "cut short, after 11 of 12"));
  CHECK(contains(folder.refusal("cut-text.stl"), "cut short"));
  CHECK(folder.stripes("viscam.stl", 1) == "r");
  CHECK(hued(folder.front("magics.stl"), green).count > 50);
  CHECK(hued(folder.front("magics.stl"), blue).count > 50);
}

TEST_CASE("a PLY reads the same however it was saved") {
  const ModelFolder folder;
  folder.make(R"(
def header(kind, faces='element face 6;property list uchar int vertex_indices'):
    return f'element vertex 8;property uchar flag;property {kind} x;property {kind} y;property {kind} z;' + faces
def points(form, shift=0):
    return b''.join(pack(form, 10, x + shift, y + shift, z) for x, y, z in BOX)
whole = ply('binary_little_endian', header('float'), points('<B3f') + b''.join(pack('<B4i', 4, *q) for q in QUADS))
save('first-byte.ply', whole)
save('cut.ply', whole[:-1])
save('survey.ply', ply('binary_big_endian', header('double'), points('>B3d', 5e9 + 0.3) + b''.join(pack('>B4i', 4, *q) for q in QUADS)))
strip = [i for a, b, c, d in QUADS for i in (a, b, d, c, -1)]
save('strips.ply', ply('binary_little_endian', header('float', 'element tristrips 1;property list int int vertex_indices'),
                       points('<B3f') + pack('<31i', 30, *strip)))
text = ply('ascii', header('float'), ''.join('0 %d %d %d\n' % p for p in BOX) + ''.join('4 %d %d %d %d\n' % q for q in QUADS))
save('windows.ply', text.replace(b'\n', b'\r\n'))
save('cut-text.ply', text[:-10])
save('holes.ply', ply('ascii', header('float', 'comment'), '0 nan nan nan\n' + ''.join('0 %d %d %d\n' % p for p in BOX[1:])))
)");
  for (const std::string name : {"first-byte.ply", "survey.ply", "strips.ply", "windows.ply"})
    CHECK_MESSAGE(folder.info(name) == box_info, name);
  CHECK(contains(folder.refusal("cut.ply"), "cut short"));
  CHECK(contains(folder.refusal("cut-text.ply"), "cut short"));
  const std::string holes = folder.info("holes.ply");
  CHECK(holes.starts_with("vertices: 7\ntriangles: 0\nsize: 1 2 3\n"));
  CHECK(contains(holes, "left out"));
}

TEST_CASE("a PLY's faces have their own colours, or their own places on a texture") {
  const ModelFolder folder;
  folder.make(R"(
header = 'element vertex 6;property float x;property float y;property float z;element face 2;property list uchar int vertex_indices;'
points = '0 0 0\n1 0 0\n2 0 0\n0 2 0\n1 2 0\n2 2 0\n'
save('faces.ply', ply('ascii', header + 'property uchar red;property uchar green;property uchar blue',
                      points + '4 0 1 4 3 255 0 0\n4 1 2 5 4 0 0 255\n'))
save('My skin.png', image(RED, GREEN, BLUE))
save('corners.ply', ply('ascii', 'comment TextureFile My skin.png;' + header + 'property list uchar float texcoord',
                        points + '4 0 1 4 3 8 .7 0 .9 0 .9 1 .7 1\n4 1 2 5 4 8 .4 0 .6 0 .6 1 .4 1\n'))
)");
  CHECK(folder.stripes("faces.ply", 6) == "rrrbbb");
  CHECK(folder.stripes("corners.ply", 6) == "bbbggg");
}

TEST_CASE("an OBJ reads the same however it was saved") {
  const ModelFolder folder;
  folder.make(R"(
points = ''.join('v %d %d %d\n' % p for p in BOX)
faces = ''.join('f %d %d %d %d\n' % tuple(i + 1 for i in q) for q in QUADS)
save('mark.obj', '\ufeff' + points + faces)
save('terse.obj', ''.join('v\t%g %g %g # a corner\r' % (x - .5, y, z) for x, y, z in BOX).replace('0.5', '.5') + faces.strip())
save('back.obj', 'v 9 9 9\n' + points + 'vn 0 0 1\n' + ''.join('f %d//1 %d//1 \\\n %d//1 %d//1\n' % tuple(i - 8 for i in q) for q in QUADS))
save('survey.obj', ''.join('v %.1f %d %d\n' % (x + 5e9 + .3, y, z) for x, y, z in BOX) + faces)
save('garbled.obj', points.replace('1 2 3', '1 2,5 3') + faces)
long = ''.join(f'v {i} {i % 2} 0\n' for i in range(200)) + ''.join(f'f {i} {i + 1} {i + 2}\n' for i in range(1, 199))
save('cut.obj', long[:long.index('f 150 ') - 2])
save('cut-vertex.obj', long[:long.index('v 150 ') + 5])
save('unended.obj', long.strip())
)");
  for (const std::string name : {"mark.obj", "terse.obj", "back.obj", "survey.obj"})
    CHECK_MESSAGE(folder.info(name) == box_info, name);
  CHECK(contains(folder.refusal("garbled.obj"), ":8:5: it is damaged: '2,5' is not a number"));
  CHECK(contains(folder.refusal("cut.obj"), "cut short"));
  CHECK(contains(folder.refusal("cut-vertex.obj"), "cut short"));
  CHECK(contains(folder.info("unended.obj"), "triangles: 198"));
}

TEST_CASE("a polygon with a notch keeps it, from whichever corner it starts") {
  const ModelFolder folder;
  folder.make(R"(
save('m.mtl', 'newmtl m\nKd 0 1 0\n')
outline = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
for first in range(8):
    corners = (outline * 2)[first:first + 8][::1 if first % 2 else -1]
    save(f'{first}.obj', 'mtllib m.mtl\nusemtl m\n' + ''.join('v %d %d 0\n' % c for c in corners) + 'f 1 2 3 4 5 6 7 8\n')
)");
  for (int first = 0; first < 8; ++first)
    CHECK(folder.stripes(fmt::format("{}.obj", first), 3) == "g g");
}

TEST_CASE("an OBJ's texture is found whatever its case and folder, and follows its options") {
  const ModelFolder folder;
  folder.make(R"(
import os
os.mkdir('textures')
os.mkfifo('pipe.png')
save('textures/my skin.PNG', image(RED, GREEN))
for name, line in [('found', r'-bm 1 -clamp off -s 2 1 1 D:\art\My Skin.png'), ('pipe', 'pipe.png')]:
    save(name + '.mtl', f'newmtl m\r\nmap_Kd {line}\r\n')
    save(name + '.obj', 'mtllib old name.mtl\nusemtl m\n' + ''.join('v %d %d %d\nvt %d %d\n' % (p + p[:2]) for p in SQUARE) + 'f 1/1 2/2 4/4 3/3\n')
)");
  CHECK(folder.stripes("found.obj", 4) == "rgrg");
  CHECK(contains(folder.info("pipe.obj"), "cannot read the texture pipe.png"));
}

TEST_CASE("lines of numbers are a cloud, with colours but not with normals") {
  const ModelFolder folder;
  folder.make(R"(
def cloud(name, form, title=''):
    save(name, title + ''.join(form % (x / 2, y, z) + '\n' for x, y, z in BOX))
cloud('plain.xyz', '%g %g %g')
cloud('titled.csv', '%g,%g,%g', 'X,Y,Z\n')
save('european.csv', open('titled.csv').read().replace(',', ';').replace('.', ','))
save('shuffled.csv', 'id,z,x,y\n' + ''.join(f'p,{z},{x / 2},{y}\n' for x, y, z in BOX))
cloud('bytes.xyz', '%g %g %g 0 200 10')
cloud('shares.xyz', '%g %g %g 0 .8 .1')
cloud('scan.pts', '%g %g %g 250 0 200 10', '8\n')
cloud('normals.xyz', '%g %g %g 0 1 0')
cloud('cut.pts', '%g %g %g', '9\n')
save('cut.xyz', open('bytes.xyz').read()[:-7])
save('water.xyz', '3\nwater\nO 0 0 0\nH 1 0 0\nH 0 1 0\n')
)");
  for (const std::string name : {"plain.xyz", "titled.csv", "european.csv", "shuffled.csv"})
    CHECK_MESSAGE(folder.info(name) == "vertices: 8\ntriangles: 0\nsize: 0.5 2 3\n", name);
  const auto green_cells = [&](const std::string& name) {
    return patch_where(folder.front(name),
                       [](const Cell& cell, int, int) {
                         return green(color_of(cell)) > red(color_of(cell)) + 30;
                       })
        .count;
  };
  for (const std::string name : {"bytes.xyz", "shares.xyz", "scan.pts"})
    CHECK_MESSAGE(green_cells(name) >= 4, name);
  CHECK(green_cells("normals.xyz") == 0);
  CHECK(contains(folder.refusal("cut.pts"), "cut short"));
  CHECK(contains(folder.refusal("cut.xyz"), "cut short"));
  CHECK(contains(folder.refusal("water.xyz"), "molecule"));
}

TEST_CASE("a format that is not read is named, with a way to convert it") {
  const ModelFolder folder;
  for (const auto& [name, content, said] : std::vector<std::array<std::string, 3>>{
           {"a.pcd", "VERSION .7\n", "pcl_pcd2ply"},
           {"a.LAZ", "LASF", "LAS files are not read"},
           {"a.step", "ISO-10303-21;\n", "STEP files are not read; export it as STL"},
           {"a.stl", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
           {"a.glb", "\n<!DOCTYPE html>", "web page"},
           {"a.unheard-of", "some words", "not a format that is read"}}) {
    folder.write(name, content);
    CHECK_MESSAGE(contains(folder.refusal(name), said), name);
  }
}

TEST_CASE("textures lie the right way up, and a missing one or a missing .mtl is a notice") {
  const Scratch scratch;
  const std::string square =
      scratch.write("s.obj",
                    "mtllib s.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 "
                    "0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
  const auto notice = [&] {
    const Outcome outcome = run("mesh-term " + square);
    CHECK((outcome.status == 0 && outcome.out.size() > 500));
    return outcome.err;
  };
  CHECK(contains(notice(), "s.mtl are missing"));
  scratch.write("s.mtl", "newmtl m\nmap_Kd C:\\work\\t.png\n");
  CHECK(contains(notice(), "texture t.png"));
  run("convert " + scratch.write("t.ppm", "P3 2 2 255 255 0 0 0 255 0 0 0 255 0 0 255\n") +
      " PNG24:" + scratch / "t.png");
  CHECK(notice().empty());
  const Frame frame = picture_of("mesh-term " + square + " --yaw 0 --pitch 0");
  CHECK((hued(frame, red).x < 35 && hued(frame, green).x > 45 && hued(frame, red).y < 9 &&
         hued(frame, blue).y > 15));
}

TEST_CASE("an OBJ's faces have their materials' colours") {
  const Scratch scratch;
  scratch.write("m.mtl", "newmtl r\nKd 1 0 0\nnewmtl g\nKd 0 1 0\n");
  const std::string model = scratch.write(
      "m.obj",
      "mtllib m.mtl\nv 0 0 0\nv 2 0 0\nv 1 2 0\nv 1 0 0\nusemtl r\nf 1 4 3\nusemtl g\nf 4 2 3\n");
  const Frame frame = picture_of("mesh-term " + model + " --yaw 0 --pitch 0");
  CHECK((hued(frame, red).count > 100 && hued(frame, red).right <= 40));
  CHECK((hued(frame, green).count > 100 && hued(frame, green).left >= 39));
}
