/* glTF as JSON and as GLB. */
#include "animblend/import/gltf_file.h"
#include "animblend/wire/writer.h"
#include "fuzz/model.h"
#include "fuzz/target.h"

static gboolean run(GBytes *input, GError **error) {
    return fuzz_read_model(ab_read_gltf, input, error);
}

static void put_chunk(GByteArray *out, guint32 type, const void *data, gsize size) {
    ab_wire_put_u32(out, size);
    ab_wire_put_u32(out, type);
    g_byte_array_append(out, data, size);
}

static void make_seeds(GPtrArray *seeds) {
    static const float data[] = {0, 0.1F, 0, 0, 0, 1, 2, 3};
    g_autoptr(GString) json = g_string_new(
        "{'asset':{'version':'2.0'},'nodes':[{'name':'a'}],'buffers':[{'byteLength':32}],"
        "'bufferViews':[{'buffer':0,'byteLength':32}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'},"
        "{'bufferView':0,'byteOffset':8,'componentType':5126,'count':2,'type':'VEC3'}],"
        "'animations':[{'samplers':[{'input':0,'output':1}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]}   ");
    g_strdelimit(json->str, "'", '"');
    gsize padded = json->len / 4 * 4;
    GByteArray *glb = g_byte_array_new();
    ab_wire_put_u32(glb, AB_GLB_MAGIC);
    ab_wire_put_u32(glb, 2);
    ab_wire_put_u32(glb,
                    AB_GLB_HEADER_BYTES + 2 * AB_GLB_CHUNK_HEADER_BYTES + padded + sizeof data);
    put_chunk(glb, AB_GLB_JSON_CHUNK, json->str, padded);
    put_chunk(glb, AB_GLB_BIN_CHUNK, data, sizeof data);
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(glb));
}

const FuzzTarget fuzz_gltf = {run, make_seeds, .is_text = TRUE};
