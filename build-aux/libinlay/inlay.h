/* libinlay loads, checks, edits, renders and saves Inlay's documents. These headers are its manual.
 * They are installed with those that they include, and no others are. */
#pragma once

#include "core/check/check.h"
#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "core/render/render.h"
#include "nodes/nodes.h"
