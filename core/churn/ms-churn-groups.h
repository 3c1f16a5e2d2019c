/* The rewrites of a whole patch, with the equal ones together, so that a reviewer reads each once
 * and then the exceptions. The groups are immutable and reference-counted, and keep their churns
 * alive. */
#pragma once

#include "churn/ms-churn.h"

typedef struct {
  MsChurn *churn; /* May be NULL. */
  const char *file;
} MsChurnMember;

typedef struct {
  uint32_t member; /* An index into the members that were given. */
  const MsChurnSite *site;
} MsChurnInstance;

typedef struct {
  const char *title; /* With its counts: "`negw` becomes `neg`: 214 times in 31 files". */
  uint32_t n_files;
  uint32_t n_instances;             /* Two or more. */
  const MsChurnInstance *instances; /* In the order of the members. The first is the one to read. */
} MsChurnGroup;

typedef struct {
  MsArena *arena;
  uint32_t n_groups;
  const MsChurnGroup *groups; /* The commonest first. */
  uint32_t n_exceptions;
  const MsChurnInstance *exceptions; /* The sites that are in no group, by member. */
} MsChurnGroups;

MsChurnGroups *ms_churn_groups_new(const MsChurnMember *members, uint32_t n_members);
MsChurnGroups *ms_churn_groups_ref(MsChurnGroups *groups);
void ms_churn_groups_unref(MsChurnGroups *groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsChurnGroups, ms_churn_groups_unref)
