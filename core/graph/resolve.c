/* What an input comes to. The compiler and the checks both ask here, so they agree on what is
 * wrong. */
#include "core/graph/groups.h"

/* Sources are filled in where they stand: copying one that has just been written stalls the
 * processor for longer than all the rest takes. */
static void
set_plain (InlaySource *source, InlayDataType type, const double numbers[3])
{
  *source = (InlaySource){ .kind = INLAY_SOURCE_VALUE, .type = type };
  for (guint i = 0; i < 3; i++)
    source->numbers[i] = numbers[type == INLAY_DATA_FLOAT ? 0 : i];
}

static void
set_default (InlaySource *source, const InlayInput *input)
{
  if (input->preset != NULL) {
    inlay_input_read_value (input, input->preset, source);
  } else if ((input->flags & INLAY_INPUT_SLOT) != 0 || input->type == INLAY_DATA_SPACE ||
             input->type == INLAY_DATA_SHAPE || input->type >= INLAY_DATA_REFLECTANCE) {
    *source = (InlaySource){ .kind = INLAY_SOURCE_EMPTY, .type = input->type };
  } else if (input->type == INLAY_DATA_NUMERIC || input->type == INLAY_DATA_TRANSPARENCY ||
             input->type == INLAY_DATA_DISPLACEMENT) {
    set_plain (source, INLAY_DATA_FLOAT, input->initial);
  } else {
    set_plain (source, input->type, input->initial);
    if (input->type == INLAY_DATA_CHOICE)
      source->text = input->choices[(guint) input->initial[0]];
    if (input->type == INLAY_DATA_RAMP || input->type == INLAY_DATA_CURVE)
      source->stops = inlay_stops_get_identity ();
  }
}

InlaySource
inlay_input_get_default (const InlayInput *input)
{
  InlaySource source;

  set_default (&source, input);
  return source;
}

static gboolean
names_a_choice (InlayDataType type, const InlayInput *input)
{
  return input->type == INLAY_DATA_CHOICE && (type == INLAY_DATA_TEXT || type == INLAY_DATA_CHOICE);
}

static InlayFault
choose (const InlayInput *input, InlaySource *source)
{
  for (guint i = 0; input->choices[i] != NULL; i++) {
    if (g_strcmp0 (input->choices[i], source->text) == 0) {
      source->type = INLAY_DATA_CHOICE;
      source->numbers[0] = i;
      return INLAY_FAULT_NONE;
    }
  }
  return INLAY_FAULT_UNKNOWN_CHOICE;
}

InlayFault
inlay_input_admit (const InlayInput *input, InlaySource *source)
{
  guint n_numbers = source->type == INLAY_DATA_VECTOR2 ? 2 : 3;

  if (names_a_choice (source->type, input))
    return choose (input, source);
  if (!inlay_data_type_converts (source->type, input->type))
    return INLAY_FAULT_WRONG_TYPE;
  if (source->type > INLAY_DATA_COLOR)
    return INLAY_FAULT_NONE;
  if (!inlay_numbers_fit (source->numbers, n_numbers))
    return INLAY_FAULT_NOT_FINITE;

  if (input->limits.low != 0.0 || input->limits.high != 0.0)
    for (guint i = 0; i < n_numbers; i++)
      if (source->numbers[i] < input->limits.low || source->numbers[i] > input->limits.high)
        return INLAY_FAULT_OUT_OF_RANGE;
  return INLAY_FAULT_NONE;
}

/* Links convert between widths, but a list of the wrong length is a slip of the hand. Only
 * the operands of maths, which pass their use on, take a uv for a vector. */
static gboolean
read_numbers (const InlayInput *input, const InlayValue *value, InlaySource *source)
{
  const InlayDataType wanted = input->type;
  const double numbers[3] = { value->numbers[0], value->numbers[1],
                              value->n_numbers > 2 ? value->numbers[2] : 0.0 };

  switch (value->n_numbers) {
  case 1:
    set_plain (source, INLAY_DATA_FLOAT, numbers);
    return TRUE;
  case 2:
    set_plain (source, INLAY_DATA_VECTOR2, numbers);
    return wanted == INLAY_DATA_VECTOR2 || wanted == INLAY_DATA_NUMERIC ||
           (wanted == INLAY_DATA_VECTOR && (input->flags & INLAY_INPUT_PASSES_USE) != 0);
  case 3:
    set_plain (source, wanted == INLAY_DATA_VECTOR ? wanted : INLAY_DATA_COLOR, numbers);
    return wanted != INLAY_DATA_VECTOR2;
  default:
    return FALSE;
  }
}

static void
read_string (const InlayInput *input, const char *text, InlaySource *source)
{
  if (input->type == INLAY_DATA_FILE) {
    source->type = INLAY_DATA_FILE;
    source->text = *text != '\0' ? text : NULL;
  } else if ((inlay_input_takes_links (input) || input->type == INLAY_DATA_COLOR) &&
             inlay_parse_hex_color (text, source->numbers)) {
    source->type = INLAY_DATA_COLOR;
  } else {
    source->type = INLAY_DATA_TEXT;
    source->text = text;
  }
}

static InlayFault
read_stops (const InlayInput *input, const InlayStops *stops, InlaySource *source)
{
  gboolean finite = TRUE;

  source->type = INLAY_DATA_CURVE;
  source->stops = stops;
  for (guint i = 0; i < stops->n_stops; i++) {
    finite &= inlay_numbers_fit (&stops->at[i].position, 1) &&
              inlay_numbers_fit (stops->at[i].numbers, 3);
    if (stops->at[i].is_color)
      source->type = INLAY_DATA_RAMP;
  }
  if (!inlay_data_type_converts (source->type, input->type) || stops->n_stops == 0)
    return INLAY_FAULT_WRONG_TYPE;

  source->type = input->type;
  if (stops->n_stops > INLAY_MAX_STOPS)
    return INLAY_FAULT_OUT_OF_RANGE;
  return finite ? INLAY_FAULT_NONE : INLAY_FAULT_NOT_FINITE;
}

InlayFault
inlay_input_read_value (const InlayInput *input, const InlayValue *value, InlaySource *source)
{
  *source = (InlaySource){ .kind = INLAY_SOURCE_VALUE };

  if (value->kind == INLAY_VALUE_STOPS)
    return read_stops (input, value->stops, source);
  if (value->kind == INLAY_VALUE_BOOLEAN) {
    source->type = INLAY_DATA_BOOLEAN;
    source->numbers[0] = value->boolean;
  } else if (value->kind == INLAY_VALUE_STRING) {
    read_string (input, value->text, source);
  } else if (value->kind != INLAY_VALUE_NUMBERS || !read_numbers (input, value, source)) {
    return INLAY_FAULT_WRONG_TYPE;
  }
  return inlay_input_admit (input, source);
}

static InlayFault
read_parameter (const InlayDocument *self, const InlayInput *input, const char *name,
                InlaySource *source)
{
  InlayParameter parameter;

  if (!inlay_document_find_parameter (self, name, &parameter))
    return INLAY_FAULT_NO_PARAMETER;
  if (!inlay_parameter_resolve (&parameter, source))
    return INLAY_FAULT_ELSEWHERE;
  source->parameter = parameter.name;
  return inlay_input_admit (input, source);
}

/* What it will hold is not known here. A numeric one passes for a number, which feeds the most. */
static InlayFault
read_group_input (const InlayDocument *self, const InlayInput *input, const char *name,
                  InlaySource *source)
{
  const int index =
      self->group != NULL ? inlay_node_type_find_input (&self->group->type, name) : -1;

  if (index < 0)
    return INLAY_FAULT_NO_GROUP_INPUT;

  *source =
      (InlaySource){ INLAY_SOURCE_LINK, self->group->type.inputs[index].type, .output = index };
  if (source->type == INLAY_DATA_NUMERIC)
    source->type = INLAY_DATA_FLOAT;
  return inlay_data_type_converts (source->type, input->type) ||
                 names_a_choice (source->type, input)
             ? INLAY_FAULT_NONE
             : INLAY_FAULT_WRONG_TYPE;
}

/* Finds the output that @link names. Its type is as declared. */
static InlayFault
follow_link (const InlayDocument *self, const InlayValue *link, InlaySource *source)
{
  const InlayNode *node = inlay_document_find_node (self, link->text);
  int output;

  *source = (InlaySource){ .kind = INLAY_SOURCE_LINK, .node = node };
  if (node == NULL)
    return INLAY_FAULT_NO_NODE;
  if (node->type == NULL)
    return INLAY_FAULT_ELSEWHERE;

  output = inlay_node_type_find_output (node->type, link->output);
  if (output < 0)
    return INLAY_FAULT_NO_OUTPUT;

  source->output = output;
  source->type = node->type->outputs[output].type;
  return INLAY_FAULT_NONE;
}

static InlayFault read_declared (const InlayDocument *self, const InlayInput *input,
                                 const InlayValue *value, InlaySource *source);

/* Reads what is at the far end of a @link to a node that hands on. What is wrong there is reported
 * there, except that a reroute may lead to an input of the wrong type. */
static InlayFault
read_far_end (const InlayDocument *self, const InlayInput *input, const InlayValue *link,
              InlaySource *source)
{
  const gboolean is_reroute = inlay_node_is_reroute (source->node);
  const InlayFault fault =
      read_declared (self, input, inlay_document_see_through (self, link), source);

  if (fault == INLAY_FAULT_NONE ||
      (fault == INLAY_FAULT_WRONG_TYPE && is_reroute && source->node != NULL))
    return fault;

  *source = (InlaySource){ .kind = INLAY_SOURCE_EMPTY };
  return INLAY_FAULT_ELSEWHERE;
}

/* As inlay_document_read_value(), but a numeric output is left as that. */
static InlayFault
read_declared (const InlayDocument *self, const InlayInput *input, const InlayValue *value,
               InlaySource *source)
{
  InlayFault fault;

  *source = (InlaySource){ .kind = INLAY_SOURCE_EMPTY };
  if (value->kind == INLAY_VALUE_PARAMETER)
    return read_parameter (self, input, value->text, source);
  if (value->kind == INLAY_VALUE_GROUP_INPUT)
    return read_group_input (self, input, value->text, source);
  if (value->kind != INLAY_VALUE_LINK)
    return inlay_input_read_value (input, value, source);

  fault = follow_link (self, value, source);
  if (fault == INLAY_FAULT_NONE && inlay_input_takes_links (input) &&
      inlay_node_hands_on (source->node))
    return read_far_end (self, input, value, source);
  if (fault == INLAY_FAULT_NONE &&
      !(inlay_input_takes_links (input) && inlay_data_type_converts (source->type, input->type)))
    return INLAY_FAULT_WRONG_TYPE;
  return fault;
}

/* As inlay_document_resolve_input(), but a numeric output is left as that. */
static void
resolve_declared (const InlayDocument *self, const InlayNode *node, guint index,
                  InlaySource *source)
{
  if (node->sources != NULL) {
    *source = node->sources[index];
    return;
  }

  const InlayInput *input = &node->type->inputs[index];
  const InlayEntry *entry = inlay_entry_get (node->inputs, input->name);

  if (entry == NULL || read_declared (self, input, &entry->value, source) != INLAY_FAULT_NONE)
    set_default (source, input);
}

/* Widens @node's numeric type to that of its inputs. Stops at a node that feeds it and has not
 * been visited, and returns that. */
static InlayNode *
widen_to_inputs (const InlayDocument *self, InlayNode *node)
{
  for (guint i = 0; i < node->type->n_inputs; i++) {
    if (node->type->inputs[i].type != INLAY_DATA_NUMERIC)
      continue;

    InlaySource source;

    resolve_declared (self, node, i, &source);
    if (source.type == INLAY_DATA_NUMERIC && source.kind == INLAY_SOURCE_LINK) {
      if (source.node->numeric_revision != self->revision)
        return (InlayNode *) source.node;
      source.type = source.node->numeric_type;
    }
    if (source.type <= INLAY_DATA_COLOR)
      node->numeric_type = MAX (node->numeric_type, source.type);
  }
  return NULL;
}

/* Each node is visited once between edits, so a cycle ends and a chain takes linear time. The
 * stack is explicit because a chain may be any length. */
static void
work_out_numeric_type (const InlayDocument *self, InlayNode *node)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();

  do {
    if (node != NULL) {
      node->numeric_revision = self->revision;
      node->numeric_type = INLAY_DATA_FLOAT;
      g_ptr_array_add (stack, node);
    }
    node = widen_to_inputs (self, g_ptr_array_index (stack, stack->len - 1));
    if (node == NULL)
      g_ptr_array_remove_index (stack, stack->len - 1);
  } while (stack->len > 0);
}

static InlayDataType
get_reroute_type (const InlayDocument *self, const InlayNode *node)
{
  const InlayValue *far_end = inlay_document_see_through (self, inlay_node_get_input (node, "in"));
  InlaySource source;

  inlay_document_read_value (self, inlay_reroute_node.inputs, far_end, &source);
  return source.type;
}

InlayDataType
inlay_document_get_output_type (const InlayDocument *self, const InlayNode *node, guint output)
{
  g_return_val_if_fail (node->type != NULL && output < node->type->n_outputs, INLAY_DATA_FLOAT);

  if (inlay_node_is_reroute (node))
    return get_reroute_type (self, node);
  if (node->is_ports && node->type->outputs[output].type == INLAY_DATA_NUMERIC)
    return INLAY_DATA_FLOAT;
  if (node->type->outputs[output].type != INLAY_DATA_NUMERIC)
    return node->type->outputs[output].type;
  if (node->numeric_revision != self->revision)
    work_out_numeric_type (self, (InlayNode *) node);
  return node->numeric_type;
}

InlayFault
inlay_document_read_value (const InlayDocument *self, const InlayInput *input,
                           const InlayValue *value, InlaySource *source)
{
  InlayFault fault = read_declared (self, input, value, source);

  if (input == inlay_reroute_node.inputs && fault == INLAY_FAULT_WRONG_TYPE &&
      inlay_value_is_wire (value))
    return INLAY_FAULT_NONE;
  if (source->type != INLAY_DATA_NUMERIC)
    return fault;

  source->type = inlay_document_get_output_type (self, source->node, source->output);
  return inlay_data_type_converts (source->type, input->type) ? fault : INLAY_FAULT_WRONG_TYPE;
}

void
inlay_document_resolve_own_input (const InlayDocument *self, const InlayNode *node, guint input,
                                  InlaySource *source)
{
  const InlayInput *descriptor = &node->type->inputs[input];

  resolve_declared (self, node, input, source);
  if (source->type != INLAY_DATA_NUMERIC || source->kind != INLAY_SOURCE_LINK)
    return;

  source->type = inlay_document_get_output_type (self, source->node, source->output);
  if (node->sources == NULL && !inlay_data_type_converts (source->type, descriptor->type))
    set_default (source, descriptor);
}

void
inlay_document_resolve_input (const InlayDocument *self, const InlayNode *node, guint input,
                              InlaySource *source)
{
  const InlayInput *descriptor = &node->type->inputs[input];
  const gboolean is_base_alone = node->says_bypass && inlay_node_is_bypassed_decal (node);

  if (is_base_alone && g_str_equal (descriptor->name, "selector"))
    set_plain (source, INLAY_DATA_FLOAT, (double[]){ 0, 0, 0 });
  else if (is_base_alone && g_str_has_prefix (descriptor->name, "decal_"))
    set_default (source, descriptor);
  else
    inlay_document_resolve_own_input (self, node, input, source);
}
