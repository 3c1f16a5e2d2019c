/* Carries an earlier layout over to a graph that has changed. */
#pragma once

#include "layout/ms-plan.h"

/* Gives a plan that has its flow and keys positions in which the nodes that remain keep their
 * order, and new ones and lanes go where they cross least. What Graphviz chose of rows and guides
 * is kept too. Fails, and changes nothing, if so much is different that a fresh start is better. */
bool ms_inherit(MsPlan *plan, const MsPlan *previous);
