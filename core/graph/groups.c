/* Finds the groups that a document leads to by a depth-first search, which reads files as it meets
 * links to them. It has its own stack, because groups may nest to any depth. */
#include "core/graph/groups.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>
#include <sys/stat.h>

#include "core/graph/schema.h"
#include "core/graph/suggestion.h"

#define FINISHED G_MAXUINT
/* Past this many findings, none is worth a search for a similar name. */
#define MAX_SUGGESTIONS 100

typedef struct {
  InlayGroup *group;
  /* Of a link. */
  InlayGroup *target;
  guint n_steps;
  /* The last step: a node's "type", or the link's "file". */
  const InlayEntry *step;
} Visit;

typedef struct {
  InlayGroups *groups;
  const InlayRegistry *registry;
  InlayFileReader read_file;
  /* From a real path to its InlayGroupFile. */
  GHashTable *files;
  GArray *stack;
  /* A group's height on the stack, from 1, or FINISHED once it has left it. */
  GHashTable *heights;
} Search;

static void
group_free (gpointer data)
{
  InlayGroup *self = data;

  g_clear_pointer (&self->inputs, g_array_unref);
  g_clear_pointer (&self->outputs, g_array_unref);
  g_clear_pointer (&self->output_ports, g_array_unref);
  g_clear_pointer (&self->output_values, g_ptr_array_unref);
  g_clear_pointer (&self->allocations, g_ptr_array_unref);
  g_free (self);
}

static void
file_free (gpointer data)
{
  InlayGroupFile *self = data;

  g_hash_table_unref (self->groups);
  g_clear_error (&self->error);
  inlay_entry_unref (self->root);
  g_free (self->folder);
  g_free (self);
}

/* Takes over what @contents holds. @real_path may be NULL. */
static InlayGroupFile *
add_file (Search *self, const char *real_path, InlayGroupFile contents)
{
  InlayGroupFile *file = g_memdup2 (&contents, sizeof contents);
  const InlayEntry *entries = inlay_entry_get_map (file->root, "groups");

  file->groups = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, group_free);
  for (guint i = 0; entries != NULL && i < entries->n_children; i++) {
    InlayGroup *group = g_new0 (InlayGroup, 1);

    group->file = file;
    group->entry = entries->children[i];
    g_hash_table_insert (file->groups, (gpointer) group->entry->key, group);
  }
  g_ptr_array_add (self->groups->files, file);
  if (real_path != NULL)
    g_hash_table_insert (self->files, g_strdup (real_path), file);
  return file;
}

static char *
make_stamp (const char *path)
{
  struct stat file;

  if (stat (path, &file) != 0)
    return g_strdup ("");
  return g_strdup_printf ("%ju %jd %jd.%ld", (uintmax_t) file.st_ino, (intmax_t) file.st_size,
                          (intmax_t) file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
}

/* Returns NULL if there are too many. */
static const InlayGroupFile *
get_file (Search *self, const InlayGroupFile *from, const char *written)
{
  g_autofree char *path = inlay_resolve_path_or_here (from->folder, written);
  g_autofree char *real_path = inlay_follow_links (path);
  const InlayGroupFile *known = g_hash_table_lookup (self->files, real_path);
  GPtrArray *findings = self->groups->findings;
  const guint n_findings = findings->len;
  InlayGroupFile file = { 0 };

  if (known != NULL || self->groups->files->len > INLAY_MAX_LINKED_FILES)
    return known;

  g_hash_table_insert (self->groups->stamps, g_strdup (path), make_stamp (path));
  file.path = g_intern_string (path);
  file.folder = g_path_get_dirname (real_path);
  file.root = self->read_file (path, findings, &file.error);
  inlay_findings_attribute (findings, n_findings, file.path, NULL);
  return add_file (self, real_path, file);
}

static void
report_unknown_group (const InlayReporter *reporter, const InlayEntry *link, const char *name,
                      const InlayGroupFile *file)
{
  const InlayEntry *groups = inlay_entry_get_map (file->root, "groups");
  const gboolean suggests =
      groups != NULL && groups->n_children > 0 && reporter->findings->len < MAX_SUGGESTIONS;
  g_autofree const char **names = suggests ? inlay_entry_get_keys (groups) : NULL;
  g_autofree char *suggestion =
      suggests ? inlay_suggest (name, names) : g_strdup (_ ("Define it there, under “groups”."));

  inlay_report (reporter, INLAY_FINDING_UNKNOWN_GROUP, link,
                _ ("“%s” has no group called “%s”. %s"), inlay_entry_get_value (link, "file")->text,
                name, suggestion);
}

static InlayGroup *
find_target (const InlayReporter *reporter, const InlayEntry *link, const InlayGroupFile *file)
{
  const InlayEntry *path = inlay_entry_get (link, "file");
  const char *name = inlay_read_text (reporter, link, "group") ?: link->key;
  InlayGroup *target = file != NULL ? g_hash_table_lookup (file->groups, name) : NULL;

  if (file == NULL)
    inlay_report (reporter, INLAY_FINDING_MISSING_GROUP_FILE, path,
                  _ ("A document may lead to %d other files, and “%s” is one more."),
                  INLAY_MAX_LINKED_FILES, path->value.text);
  else if (file->error != NULL)
    inlay_report (reporter, INLAY_FINDING_MISSING_GROUP_FILE, path,
                  _ ("%s. Paths are relative to the file that they stand in."),
                  file->error->message);
  else if (target == NULL && file->root != NULL)
    report_unknown_group (reporter, link, name, file);
  return target;
}

static InlayGroup *
follow_link (Search *self, const InlayGroup *link)
{
  const InlayReporter reporter = { .findings = self->groups->findings };
  const InlayEntry *path = inlay_entry_get (link->entry, "file");
  const InlayGroupFile *file;
  InlaySource source;

  inlay_expect_keys (&reporter, link->entry, INLAY_KEYS ("file", "group"));
  if (!inlay_expect_value (&reporter, path, &(InlayInput){ .type = INLAY_DATA_FILE }, &source))
    return NULL;

  file = get_file (self, link->file, path->value.text);
  return find_target (&reporter, link->entry, file);
}

static gboolean
is_link (const InlayGroup *group)
{
  return inlay_entry_get (group->entry, "file") != NULL;
}

static void
enter (Search *self, InlayGroup *group)
{
  GPtrArray *findings = self->groups->findings;
  const guint n_findings = findings->len;
  Visit visit = { .group = group };

  if (is_link (group)) {
    visit.target = follow_link (self, group);
  } else {
    inlay_group_read_interface (group, findings);
    g_ptr_array_add (self->groups->definitions, group);
  }
  inlay_findings_attribute (findings, n_findings, group->file->path, NULL);
  g_array_append_val (self->stack, visit);
  g_hash_table_insert (self->heights, group, GUINT_TO_POINTER (self->stack->len));
}

static Visit *
get_top (const Search *self)
{
  return &g_array_index (self->stack, Visit, self->stack->len - 1);
}

static void
leave (Search *self)
{
  const Visit *top = get_top (self);
  InlayGroup *group = top->group;

  if (top->target != NULL) {
    group->type = top->target->type;
    if (group->type.label == group->type.name && *group->entry->key != '\0')
      group->type.label = group->entry->key;
    group->type.name = group->entry->key;
  }
  g_hash_table_insert (self->heights, group, GUINT_TO_POINTER (FINISHED));
  g_array_set_size (self->stack, self->stack->len - 1);
}

/* Moves @visit on to the next group that it includes. Returns NULL when there are no more. */
static InlayGroup *
next_included (Visit *visit)
{
  const InlayGroup *group = visit->group;
  const InlayEntry *nodes = inlay_entry_get_map (group->entry, "nodes");

  if (is_link (group)) {
    visit->step = inlay_entry_get (group->entry, "file");
    return visit->n_steps++ == 0 ? visit->target : NULL;
  }
  while (nodes != NULL && visit->n_steps < nodes->n_children) {
    visit->step = inlay_entry_get (nodes->children[visit->n_steps++], "type");
    if (visit->step != NULL && visit->step->value.kind == INLAY_VALUE_STRING &&
        g_hash_table_contains (group->file->groups, visit->step->value.text))
      return g_hash_table_lookup (group->file->groups, visit->step->value.text);
  }
  return NULL;
}

static char *
name_group (guint index, gconstpointer visits)
{
  const InlayGroup *group = ((const Visit *) visits)[index].group;
  g_autofree char *file =
      group->file->path != NULL ? g_path_get_basename (group->file->path) : NULL;

  return file != NULL ? g_strdup_printf ("%s (%s)", group->entry->key, file)
                      : g_strdup (group->entry->key);
}

/* The stack from @start up is a loop. */
static void
break_loop (Search *self, guint start)
{
  const Visit *top = get_top (self);
  const Visit *first = &g_array_index (self->stack, Visit, start);
  const char *name = first->group->entry->key;
  GPtrArray *findings = self->groups->findings;
  g_autofree char *loop = inlay_name_loop (self->stack->len - start, name_group, first);
  const char *cure = first == top && inlay_registry_find (self->registry, name) != NULL
                         ? _ ("It hides the built-in node of that name, so give it another.")
                         : _ ("Remove one of those uses.");

  inlay_report (&(InlayReporter){ .findings = findings }, INLAY_FINDING_GROUP_LOOP, top->step,
                _ ("The group “%s” includes itself: %s. %s"), name, loop, cure);
  inlay_findings_attribute (findings, findings->len - 1, top->group->file->path, NULL);

  /* A loop of links alone leads to no definition. */
  while (top > first && is_link (top->group))
    top--;
  top->group->loops = TRUE;
}

static void
search_from (Search *self, InlayGroup *group)
{
  do {
    const guint height = GPOINTER_TO_UINT (g_hash_table_lookup (self->heights, group));

    if (group == NULL)
      leave (self);
    else if (height == 0)
      enter (self, group);
    else if (height != FINISHED)
      break_loop (self, height - 1);

    if (self->stack->len > 0)
      group = next_included (get_top (self));
  } while (self->stack->len > 0);
}

/* Returns the types that the nodes of @own may have. */
static InlayRegistry
search_file (Search *self, const InlayGroupFile *own)
{
  const InlayEntry *entries = inlay_entry_get_map (own->root, "groups");
  const InlayNodeType **types =
      g_new (const InlayNodeType *, entries->n_children + self->registry->n_types);
  guint n_types = 0;

  for (guint i = 0; i < entries->n_children; i++) {
    InlayGroup *group = g_hash_table_lookup (own->groups, entries->children[i]->key);

    search_from (self, group);
    if (group->type.group != NULL)
      types[n_types++] = &group->type;
  }
  for (guint i = 0; i < self->registry->n_types; i++)
    if (!g_hash_table_contains (own->groups, self->registry->types[i]->name))
      types[n_types++] = self->registry->types[i];
  return (InlayRegistry){ types, n_types };
}

InlayGroups *
inlay_groups_read (const InlayDocument *document)
{
  g_autoptr (GHashTable) files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) heights = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  g_autofree char *real_path = document->path != NULL ? inlay_follow_links (document->path) : NULL;
  InlayGroups *self = g_atomic_rc_box_new0 (InlayGroups);
  Search search = { self, document->registry, document->read_file, files, stack, heights };
  const InlayGroupFile own = { .folder = g_strdup (document->folder),
                               .root = inlay_entry_ref (document->root) };

  self->files = g_ptr_array_new_with_free_func (file_free);
  self->definitions = g_ptr_array_new ();
  self->findings = inlay_findings_new ();
  self->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->types = search_file (&search, add_file (&search, real_path, own));
  return self;
}

InlayGroups *
inlay_groups_ref (InlayGroups *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
groups_clear (gpointer data)
{
  InlayGroups *self = data;

  g_free ((gpointer) self->types.types);
  g_hash_table_unref (self->stamps);
  g_ptr_array_unref (self->findings);
  g_ptr_array_unref (self->definitions);
  g_ptr_array_unref (self->files);
}

void
inlay_groups_unref (InlayGroups *self)
{
  g_atomic_rc_box_release_full (self, groups_clear);
}

static gboolean
stamp_differs (gpointer path, gpointer stamp, gpointer user_data)
{
  g_autofree char *now = make_stamp (path);

  return !g_str_equal (now, stamp);
}

gboolean
inlay_groups_are_stale (const InlayGroups *self)
{
  return g_hash_table_find (self->stamps, stamp_differs, NULL) != NULL;
}

/* Whether each instance among @nodes is one among @others too, so that it closes no new loop. */
static gboolean
has_no_other_instances (const InlayEntry *nodes, const InlayEntry *others, const InlayEntry *groups)
{
  for (guint i = 0; nodes != NULL && i < nodes->n_children; i++) {
    const InlayValue *type = inlay_entry_get_value (nodes->children[i], "type");

    if (type->kind == INLAY_VALUE_STRING && inlay_entry_get (groups, type->text) != NULL &&
        inlay_entry_get_value (inlay_entry_get (others, nodes->children[i]->key), "type")->text !=
            type->text)
      return FALSE;
  }
  return TRUE;
}

static gboolean
adds_nothing_to (const InlayEntry *group, const InlayEntry *other, const InlayEntry *groups)
{
  if (group == other)
    return TRUE;
  for (guint i = 0; i < group->n_children; i++) {
    const InlayEntry *part = group->children[i];

    if (part->key == NULL ||
        (!g_strv_contains (INLAY_KEYS ("nodes", "layout", "notes"), part->key) &&
         part != inlay_entry_get (other, part->key)))
      return FALSE;
  }
  return group->key == other->key &&
         has_no_other_instances (inlay_entry_get_map (group, "nodes"),
                                 inlay_entry_get_map (other, "nodes"), groups);
}

static gboolean
have_same_types (const InlayEntry *old, const InlayEntry *new)
{
  if (old == new || old == NULL || new == NULL)
    return old == new;
  for (guint i = 0; i < MIN (old->n_children, new->n_children); i++)
    if (!adds_nothing_to (old->children[i], new->children[i], new) ||
        !adds_nothing_to (new->children[i], old->children[i], new))
      return FALSE;
  return old->n_children == new->n_children;
}

gboolean
inlay_document_update_groups (InlayDocument *self)
{
  const InlayGroupFile *own = self->groups != NULL ? self->groups->files->pdata[0] : NULL;
  const InlayEntry *groups = inlay_entry_get_map (self->root, "groups");

  if (have_same_types (own != NULL ? inlay_entry_get_map (own->root, "groups") : NULL, groups))
    return FALSE;

  inlay_document_set_groups (self, groups != NULL ? inlay_groups_read (self) : NULL);
  return TRUE;
}
