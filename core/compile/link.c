/* Turns a tree of bodies into one program and one table.
 *
 * Bodies of the same structure are a kind. A kind's code is emitted once, and reads its parameters
 * from the row of whichever body is running. The layers of all its bodies are pooled and sorted
 * into kinds in turn, so nested runs share code just as well. */
#include "core/compile/body.h"
#include "core/compile/layer-index.h"
#include "core/compile/passes.h"

#define NO_COLUMN G_MAXUINT

typedef struct {
  GPtrArray *bodies;
  /* Of Kind: what the layers of its bodies were sorted into. */
  GPtrArray *kinds;
  /* For each parameter, which float of the row it is; NO_COLUMN if it is folded into the code. */
  guint *columns;
} Kind;

typedef struct {
  gboolean fold_values;
  GArray *table;
  /* From a body to its InlayIndexedLayer. */
  GHashTable *placed;
} Linker;

static void
kind_free (gpointer data)
{
  Kind *self = data;

  g_ptr_array_unref (self->bodies);
  g_ptr_array_unref (self->kinds);
  g_free (self->columns);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Kind, kind_free)

static Kind *
kind_new (void)
{
  Kind *self = g_new0 (Kind, 1);

  self->bodies = g_ptr_array_new ();
  self->kinds = g_ptr_array_new_with_free_func (kind_free);
  return self;
}

static const InlayBody *
first_body (const Kind *self)
{
  return self->bodies->pdata[0];
}

static float
parameter_of (const InlayBody *body, guint index)
{
  return g_array_index (body->parameters, float, index);
}

static int
compare_structures (gconstpointer a, gconstpointer b)
{
  const GBytes *first = (*(InlayBody *const *) a)->structure;
  const GBytes *second = (*(InlayBody *const *) b)->structure;

  return first == second ? 0 : g_bytes_compare (first, second);
}

/* Kinds stand in order of structure, so reordering layers leaves the code as it is. */
static void
sort_layers (Kind *self)
{
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();
  Kind *kind = NULL;

  for (guint i = 0; i < self->bodies->len; i++)
    g_ptr_array_extend (layers, ((InlayBody *) self->bodies->pdata[i])->layers, NULL, NULL);
  g_ptr_array_sort (layers, compare_structures);

  for (guint i = 0; i < layers->len; i++) {
    if (kind == NULL || compare_structures (&layers->pdata[i - 1], &layers->pdata[i]) != 0) {
      kind = kind_new ();
      g_ptr_array_add (self->kinds, kind);
    }
    g_ptr_array_add (kind->bodies, layers->pdata[i]);
  }
}

/* The numbers of the body's grid become its last parameters. */
static void
index_layers (Linker *self, const InlayBody *body)
{
  g_autofree InlayIndexedLayer *layers = g_new (InlayIndexedLayer, body->layers->len);
  float grid[INLAY_GRID_N_NUMBERS];

  for (guint i = 0; i < body->layers->len; i++)
    layers[i] = *(InlayIndexedLayer *) g_hash_table_lookup (self->placed, body->layers->pdata[i]);
  inlay_layer_index_build (layers, body->layers->len, self->table, grid);
  g_array_append_vals (body->parameters, grid, INLAY_GRID_N_NUMBERS);
}

/* Returns how many floats a row of the kind has. */
static guint
choose_columns (const Linker *self, Kind *kind)
{
  const InlayBody *first = first_body (kind);
  guint n_columns = 0;

  kind->columns = g_new (guint, first->parameters->len);
  for (guint i = 0; i < first->parameters->len; i++) {
    gboolean folded = self->fold_values;

    for (guint j = 1; folded && j < kind->bodies->len; j++)
      folded = parameter_of (kind->bodies->pdata[j], i) == parameter_of (first, i);
    kind->columns[i] = folded ? NO_COLUMN : n_columns++;
  }
  return n_columns;
}

/* Fills in the table for the kind and all beneath it. Kind 0 is the root, whose row is kept free.
 */
static void
place (Linker *self, Kind *kind, guint number)
{
  if (first_body (kind)->layers != NULL) {
    sort_layers (kind);
    for (guint i = 0; i < kind->kinds->len; i++)
      place (self, kind->kinds->pdata[i], i + 1);
    for (guint i = 0; i < kind->bodies->len; i++)
      index_layers (self, kind->bodies->pdata[i]);
  }

  const guint n_rows = (choose_columns (self, kind) + 3) / 4;

  for (guint i = 0; i < kind->bodies->len; i++) {
    InlayBody *body = kind->bodies->pdata[i];
    const InlayIndexedLayer layer = { body->bounds, number, number == 0 ? 0 : self->table->len };

    if (number != 0)
      g_array_set_size (self->table, layer.row + n_rows);
    for (guint j = 0; j < body->parameters->len; j++)
      if (kind->columns[j] != NO_COLUMN)
        g_array_index (self->table, float, layer.row * 4 + kind->columns[j]) =
            parameter_of (body, j);
    g_hash_table_insert (self->placed, body, g_memdup2 (&layer, sizeof layer));
  }
}

static InlayIr
emit_parameter (InlayBuilder *b, const Kind *kind, guint index, InlayIr row)
{
  const guint column = kind->columns[index];

  if (column == NO_COLUMN)
    return inlay_ir_constant (b, parameter_of (first_body (kind), index));

  const guint offset = column / 4;
  const InlayIr address = inlay_ir_add (b, row, inlay_ir_constant (b, (float) offset));

  return inlay_ir_extract (b, inlay_ir_emit (b, TABLE, address), column % 4);
}

static void emit_kind (InlayBuilder *b, const Kind *kind, InlayIr row);

static void
emit_run (InlayBuilder *b, const Kind *owner, InlayIr owner_row, guint cursor)
{
  const guint first = first_body (owner)->parameters->len - INLAY_GRID_N_NUMBERS;
  const gboolean several = owner->kinds->len > 1;
  InlayIr grid[INLAY_GRID_N_NUMBERS];

  for (guint i = 0; i < INLAY_GRID_N_NUMBERS; i++)
    grid[i] = emit_parameter (b, owner, first + i, owner_row);
  inlay_ir_emit_at (b, STORE, cursor, inlay_layer_index_find_cell (b, grid));
  inlay_ir_emit (b, LOOP, 0);

  const InlayIr entry = inlay_ir_emit (b, TABLE, inlay_ir_emit_at (b, LOAD, cursor, 0));
  const InlayIr number = inlay_ir_extract (b, entry, INLAY_ENTRY_KIND);
  const InlayIr row = inlay_ir_extract (b, entry, INLAY_ENTRY_ROW);

  inlay_ir_emit (b, WHILE, inlay_ir_is_positive (b, number));
  inlay_ir_emit_at (b, STORE, cursor, inlay_ir_extract (b, entry, INLAY_ENTRY_NEXT));
  for (guint i = 0; i < owner->kinds->len; i++) {
    if (several)
      inlay_ir_emit (b, IF, inlay_ir_emit (b, EQUAL, number, inlay_ir_constant (b, (float) i + 1)));
    emit_kind (b, owner->kinds->pdata[i], row);
    if (several)
      inlay_ir_emit (b, END_IF, 0);
  }
  inlay_ir_emit (b, END_LOOP, 0);
}

static void
emit_kind (InlayBuilder *b, const Kind *kind, InlayIr row)
{
  gsize size;
  const InlayInstruction *code = g_bytes_get_data (first_body (kind)->structure, &size);
  const gsize length = size / sizeof *code;
  g_autofree InlayIr *renamed = g_new0 (InlayIr, length);
  guint n_parameters = 0;

  for (gsize i = 0; i < length; i++) {
    if (code[i].op == INLAY_OP_PARAMETER) {
      renamed[i] = emit_parameter (b, kind, n_parameters++, row);
      if (code[i].type == INLAY_IR_BOOL)
        renamed[i] = inlay_ir_is_positive (b, renamed[i]);
    } else if (code[i].op == INLAY_OP_RUN) {
      emit_run (b, kind, row, code[i].index);
    } else {
      renamed[i] = inlay_builder_copy (b, &code[i], renamed);
    }
  }
}

InlayProgram *
inlay_link (InlayBody *root)
{
  const InlayCompilation *compilation = root->compilation;
  g_autoptr (InlayBuilder) builder =
      inlay_builder_new_sized (2 * g_bytes_get_size (root->structure) / sizeof (InlayInstruction));
  g_autoptr (GHashTable) placed = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (Kind) kind = kind_new ();
  Linker self = { (compilation->flags & INLAY_COMPILE_FINAL) != 0,
                  g_array_new (FALSE, TRUE, sizeof (float[4])), placed };

  g_array_set_size (self.table, (root->parameters->len + INLAY_GRID_N_NUMBERS + 3) / 4);
  g_ptr_array_add (kind->bodies, root);
  place (&self, kind, 0);
  emit_kind (builder, kind, inlay_ir_constant (builder, 0));
  return inlay_program_new (inlay_builder_steal_code (builder), self.table,
                            (InlayTexture **) compilation->textures->pdata,
                            compilation->textures->len);
}
