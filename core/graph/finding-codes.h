/* Every code that a finding can have, as
 *
 *   CODE (KIND, "code", SEVERITY, TOPIC, cause, cure)
 *
 * finding.h makes INLAY_FINDING_KIND of each row; `inlay explain`, SARIF's rules and
 * docs/findings.md are made of them too. Scripts rely on the codes, so none is ever renamed.
 *
 * To add one, add its row here and its case to tests/core/check/code-cases.c, and run
 * `LC_ALL=C inlay explain --format markdown > docs/findings.md`. */

/* clang-format off */

CODE (MALFORMED_JSON, "malformed-json", ERROR, TEXT,
      N_ ("The text is not JSON."),
      N_ ("The message names the slip: a missing or trailing comma, a comment, curly quotes, a merge conflict, text after the end, an empty or cut-off file, or nesting past the limit."))
CODE (MALFORMED_XML, "malformed-xml", ERROR, TEXT,
      N_ ("A file to import is not well-formed XML, declares an entity, or nests more than 1,024 deep."),
      N_ ("Mend it at that line, or export it again from the program that made it."))
CODE (WRONG_ENCODING, "wrong-encoding", ERROR, TEXT,
      N_ ("The file is not UTF-8."),
      N_ ("Save it as UTF-8."))
CODE (FILE_TOO_LARGE, "file-too-large", ERROR, TEXT,
      N_ ("The file has too many bytes, values or different names."),
      N_ ("Split it. The message gives the limits."))
CODE (NOT_A_DOCUMENT, "not-a-document", ERROR, TEXT,
      N_ ("The file is JSON, but not an object with `inlay` and `nodes`."),
      N_ ("Check that it is the right file."))
CODE (DUPLICATE_KEY, "duplicate-key", ERROR, TEXT,
      N_ ("A key stands twice in one object, or two inputs or outputs of a group share a name."),
      N_ ("Rename or remove one. The last counts, and saving drops the other."))

CODE (UNSUPPORTED_VERSION, "unsupported-version", ERROR, STRUCTURE,
      N_ ("`inlay` is not a version of the format that this Inlay reads."),
      N_ ("If the file is newer, update Inlay."))
CODE (MISSING_KEY, "missing-key", ERROR, STRUCTURE,
      N_ ("The file, a node, a parameter or a group lacks a key that it needs."),
      N_ ("Add the key that the message names."))
CODE (UNKNOWN_KEY, "unknown-key", ERROR, STRUCTURE,
      N_ ("A key means nothing where it stands."),
      N_ ("Correct its spelling, or remove it."))
CODE (UNKNOWN_NODE_TYPE, "unknown-node-type", ERROR, STRUCTURE,
      N_ ("A node’s type is neither built in nor one of the file’s groups."),
      N_ ("`inlay nodes` lists the types."))
CODE (UNKNOWN_INPUT, "unknown-input", ERROR, STRUCTURE,
      N_ ("The node’s type has no such input."),
      N_ ("Correct its spelling, or remove it."))
CODE (UNKNOWN_OUTPUT, "unknown-output", ERROR, STRUCTURE,
      N_ ("A link names an output that its node lacks, or comes from a material."),
      N_ ("Name one of the node’s outputs, or none for its first."))
CODE (UNKNOWN_CHOICE, "unknown-choice", ERROR, STRUCTURE,
      N_ ("A choice, a unit, an axis, or a light’s or parameter’s type is not one of those allowed."),
      N_ ("Use one that the message offers. Upper and lower case differ."))
CODE (UNKNOWN_PARAMETER, "unknown-parameter", ERROR, STRUCTURE,
      N_ ("An input reads a parameter that is not declared."),
      N_ ("Correct the name, or declare it under `parameters`."))
CODE (WRONG_TYPE, "wrong-type", ERROR, STRUCTURE,
      N_ ("A value, link or parameter does not convert to what is needed, a list has the wrong length, or a stop of a ramp or a curve is malformed."),
      N_ ("Give what the message asks for."))
CODE (OUT_OF_RANGE, "out-of-range", ERROR, STRUCTURE,
      N_ ("A plain value is outside its limits, a `max` is not above its `min`, or a ramp or a curve has more than 256 stops."),
      N_ ("Keep to the limits that the message gives."))
CODE (NOT_FINITE, "not-finite", ERROR, STRUCTURE,
      N_ ("A number is `NaN`, or too large for a 32-bit float."),
      N_ ("Write an ordinary number."))
CODE (DANGLING_LINK, "dangling-link", ERROR, STRUCTURE,
      N_ ("A link names a node that does not exist."),
      N_ ("Correct the name, add the node, or remove the link."))
CODE (CYCLE, "cycle", ERROR, STRUCTURE,
      N_ ("Nodes feed each other."),
      N_ ("The message names the loop: remove one of its links."))
CODE (MATERIAL_TOO_LARGE, "material-too-large", ERROR, STRUCTURE,
      N_ ("A material is past the compiler’s limits. It is not checked while there is a cycle."),
      N_ ("Simplify it. A decal counts once for each way that leads to it."))
CODE (UNSUPPORTED, "unsupported", ERROR, STRUCTURE,
      N_ ("The file asks for what Inlay cannot do, such as more than 8 suns, or text that holds `\\u0000`."),
      N_ ("Remove it."))
CODE (UNUSED_NODE, "unused-node", INFO, STRUCTURE,
      N_ ("A node feeds no material or, in a group, no output. A file without a material has none."),
      N_ ("Link it, or delete it."))
CODE (WRONG_LAYOUT, "wrong-layout", WARNING, STRUCTURE,
      N_ ("A place in `layout` is not `[x, y]`, and is ignored."),
      N_ ("Give two numbers, or remove it."))

CODE (MISSING_GROUP_FILE, "missing-group-file", ERROR, GROUPS,
      N_ ("The file that a group is linked from cannot be read, or is past the 1,000 that a document may lead to."),
      N_ ("Correct the path, which is relative to the file that holds it."))
CODE (UNKNOWN_GROUP, "unknown-group", ERROR, GROUPS,
      N_ ("The linked file has no group of that name."),
      N_ ("Name one of its groups."))
CODE (UNKNOWN_GROUP_INPUT, "unknown-group-input", ERROR, GROUPS,
      N_ ("`{\"input\": …}` names an input that its group lacks, or stands outside any group."),
      N_ ("Declare the input. Outside a group, read a parameter instead."))
CODE (GROUP_LOOP, "group-loop", ERROR, GROUPS,
      N_ ("A group includes itself."),
      N_ ("The message names the loop, with the file of each step: remove one of its instances."))
CODE (GROUPS_TOO_LARGE, "groups-too-large", ERROR, GROUPS,
      N_ ("Expanded, the groups are past their limit."),
      N_ ("Use fewer instances inside groups, where they multiply."))

CODE (UNKNOWN_MATERIAL, "unknown-material", ERROR, SCENE,
      N_ ("An object names a node that does not exist or is not a material."),
      N_ ("Name a node of the type `material`."))
CODE (UNKNOWN_MESH_PART, "unknown-mesh-part", WARNING, SCENE,
      N_ ("A key of `materials` is not a material of the mesh."),
      N_ ("Use one that the message lists."))
CODE (DEGENERATE_SCENE, "degenerate-scene", ERROR, SCENE,
      N_ ("The camera stands on its target, or an `up`, a `direction` or a `scale` is zero."),
      N_ ("Give it some length."))

CODE (MISSING_IMAGE, "missing-image", ERROR, ASSETS,
      N_ ("An image is absent, damaged or too large."),
      N_ ("Correct the path, which is relative to the document, or replace the file."))
CODE (MISSING_OPTIONAL_IMAGE, "missing-optional-image", WARNING, ASSETS,
      N_ ("An image that is marked `optional` cannot be read, so its fallback is used."),
      N_ ("Correct the path, or replace the file."))
CODE (NO_IMAGE_FILE, "no-image-file", WARNING, ASSETS,
      N_ ("An image node is used, but has no `file` and is not `optional`."),
      N_ ("Set its `file`."))
CODE (WRONG_CASE, "wrong-case", ERROR, ASSETS,
      N_ ("A path’s upper and lower case, or the way that its accents are encoded, are not those of the file. It is only a warning for an optional image, beside a `missing-group-file`, and on a disk that ignores case."),
      N_ ("Spell it as the message does, or rename the file."))
CODE (ABSOLUTE_PATH, "absolute-path", INFO, ASSETS,
      N_ ("A path is absolute, so it may lead nowhere on another computer."),
      N_ ("Keep the file with the document, and make the path relative."))
CODE (MISSING_FONT, "missing-font", ERROR, ASSETS,
      N_ ("A text node’s `font_file` cannot be read, or is not a font."),
      N_ ("Correct the path, or replace the file."))
CODE (SUBSTITUTED_FONT, "substituted-font", WARNING, ASSETS,
      N_ ("A font’s family is not installed, and another stands in."),
      N_ ("Install it, or keep the font beside the document and set `font_file`."))
CODE (MISSING_CHARACTERS, "missing-characters", WARNING, ASSETS,
      N_ ("No installed font has some characters of a text, which are drawn as boxes."),
      N_ ("Install a font that has them, or set `font_file`."))
CODE (UNUSABLE_TEXT, "unusable-text", ERROR, ASSETS,
      N_ ("A text is not UTF-8, or is too long."),
      N_ ("Shorten it, or divide it among several nodes."))
CODE (MISSING_MESH, "missing-mesh", ERROR, ASSETS,
      N_ ("A mesh is not built in, and its file is absent, damaged or too large."),
      N_ ("Correct the name or the path, or replace the file."))
CODE (MISSING_MESH_IMAGE, "missing-mesh-image", WARNING, ASSETS,
      N_ ("A part of a mesh keeps its own look, but an image of that look cannot be read."),
      N_ ("Put the image beside the mesh, or give the part a material."))
CODE (MISSING_ENVIRONMENT, "missing-environment", ERROR, ASSETS,
      N_ ("The environment’s image, or the backplate, cannot be read."),
      N_ ("Correct the path, or replace the file."))

CODE (IMPLAUSIBLE_VALUES, "implausible-values", INFO, MEANING,
      N_ ("A `super_shader`’s transmit + diffuse + specular exceeds 1 in some channel, or the colour of another lit reflectance does. What arrives by a link or a group’s input counts as black."),
      N_ ("Keep it to 1. Past that, a surface gives back more light than it gets, or its colour is cut off."))

CODE (SRGB_DATA, "srgb-data", WARNING, MEANING,
      N_ ("An image whose `color_space` is `srgb` feeds a height, a normal or a roughness."),
      N_ ("Set it to `auto`, which takes such an image’s numbers as they are."))
CODE (UNPUBLISHED_MESSAGE, "unpublished-message", WARNING, MEANING,
      N_ ("No displacement that a `message` node can hear publishes its name, in any material. If it sets a `fallback` or its `found` is used, this is only an info, and inside a group nothing."),
      N_ ("Correct the name, or publish it on a displacement of that branch or further out."))
CODE (BLENDING_WRITES_DEPTH, "blending-writes-depth", WARNING, MEANING,
      N_ ("The first pass of a material that writes depth also blends, so it hides whatever is drawn behind it afterwards."),
      N_ ("Add a `depth_state` with `write` off."))
CODE (IGNORED_BLEND_FACTORS, "ignored-blend-factors", WARNING, MEANING,
      N_ ("A `blend_state` sets a factor other than `one`, but its equation is `min` or `max`, which ignore the factors."),
      N_ ("Remove the factors, or scale the colour in the shade tree."))
CODE (STENCIL_NEVER_PASSES, "stencil-never-passes", WARNING, MEANING,
      N_ ("A stencil test fails for 0 and for every value that the file’s materials can write, and writes nothing when it fails."),
      N_ ("Have another pass or material write the value, or change the test."))

CODE (NOT_A_NUMBER, "not-a-number", ERROR, DEEP,
      N_ ("A value turns NaN or infinite somewhere on the surface. The finding is at the node where that begins."),
      N_ ("Clamp that node’s inputs, or make them smaller."))
CODE (BOUND_EXCEEDED, "bound-exceeded", WARNING, DEEP,
      N_ ("A `displace` node moves the surface further than its `bound`."),
      N_ ("Raise `bound` past the distance in the message, or lower `scale`."))
CODE (EXCESS_ENERGY, "excess-energy", WARNING, DEEP,
      N_ ("With its links evaluated, a material’s colour exceeds 1 somewhere, or a `super_shader`’s transmit + diffuse + specular does. A `pbr` cuts its colour off, and never raises this."),
      N_ ("Scale or clamp the values. Use emission for a glow."))
CODE (DECAL_COVERS_NOTHING, "decal-covers-nothing", WARNING, DEEP,
      N_ ("A decal is on none of the meshes that wear its material."),
      N_ ("Move its space onto the surface, turn it to face that, deepen it, or correct its selector."))
CODE (DECAL_HIDDEN, "decal-hidden", WARNING, DEEP,
      N_ ("The decals above a decal leave under 1% of it to be seen, in colour or in relief."),
      N_ ("Move it, raise it above them, or delete it."))
CODE (DECAL_BLEEDS, "decal-bleeds", WARNING, DEEP,
      N_ ("A projected decal goes through the surface that it meets first, and shows on another too."),
      N_ ("Turn on its space’s `first_surface`, or lessen its `depth`."))
CODE (DECAL_STRETCHED, "decal-stretched", WARNING, DEEP,
      N_ ("A decal’s artwork is drawn longer one way than the other, by more than the project’s `stretch`."),
      N_ ("Give its space the artwork’s proportions, lower its `max_angle`, or use a space that follows the surface."))
CODE (DECAL_TOO_COARSE, "decal-too-coarse", WARNING, DEEP,
      N_ ("A decal’s finest image has fewer pixels for its size than the project asks for."),
      N_ ("Use a larger image or a drawing, or make the decal smaller."))

CODE (INSTRUCTION_BUDGET, "instruction-budget", ERROR, PROJECT,
      N_ ("A material’s passes compile to more instructions than the project’s `instructions`."),
      N_ ("Simplify its patterns, or bake them. Decals of the same structure share their instructions."))
CODE (TEXTURE_BUDGET, "texture-budget", ERROR, PROJECT,
      N_ ("A material’s images, with their mipmaps, take more MiB than the project’s `texture_memory`."),
      N_ ("Use smaller or fewer images."))
CODE (IMAGE_BUDGET, "image-budget", ERROR, PROJECT,
      N_ ("A material samples more images than the project’s `images`. A text is one, and so is each encoding of a file."),
      N_ ("Pack maps into the channels of one image."))
CODE (LAYER_BUDGET, "layer-budget", ERROR, PROJECT,
      N_ ("A material has more decals than the project’s `layers`, counting those in its groups."),
      N_ ("Merge some, or repeat one with a tile or a scatter."))
CODE (PASS_BUDGET, "pass-budget", ERROR, PROJECT,
      N_ ("A material is drawn more times than the project’s `passes`, its own reflectance included."),
      N_ ("Remove a pass, or lay it on as a decal."))
CODE (WRONG_PROJECT, "wrong-project", ERROR, PROJECT,
      N_ ("The project file cannot be read, or something in it is wrong and is ignored."),
      N_ ("Correct it. A gate that is set up wrongly must not pass."))

CODE (UNSUPPORTED_NODE, "unsupported-node", WARNING, INTERCHANGE,
      N_ ("A MaterialX node has no counterpart and no graph that defines it, so its default value stands in."),
      N_ ("Include the file that defines it, or rebuild that part after importing."))
CODE (NOT_IMPORTED, "not-imported", WARNING, INTERCHANGE,
      N_ ("Something in the file is left out of the import, or only approximated."),
      N_ ("Compare the result with the original, and adjust it if need be."))
CODE (INVERTED_TRANSPARENCY, "inverted-transparency", INFO, INTERCHANGE,
      N_ ("A COLLADA file comes from a program that writes transparency the wrong way round, so it "
          "is inverted."),
      N_ ("If it looks wrong, turn off `invert` on the node, or import with "
          "`--invert-transparency=no`."))
CODE (MISSING_INCLUDE, "missing-include", ERROR, INTERCHANGE,
      N_ ("A file that an `xi:include` names cannot be read, or is not on this computer."),
      N_ ("Correct the path, which starts from the including file’s folder."))

/* clang-format on */
