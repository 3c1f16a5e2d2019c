/* A picture of an HTML page through all its frames: each part once, and again when it changes. */
#pragma once

#include "export/html/ms-html-pieces.h"
#include "scene/frame/ms-frame.h"

typedef struct MsHtmlPicture MsHtmlPicture;

/* A whole graph. `pieces` and `placement` must outlive it. */
MsHtmlPicture *ms_html_picture_new_graph(MsHtmlPieces *pieces, const MsPlacement *placement,
                                         const MsLook *look);
void ms_html_picture_add_moment(MsHtmlPicture *picture, MsMoment moment);

/* One whose frames are given as scenes, and are each small: a slide. */
MsHtmlPicture *ms_html_picture_new_flat(MsHtmlPieces *pieces);
void ms_html_picture_add_scene(MsHtmlPicture *picture, const MsScene *scene);

void ms_html_picture_free(MsHtmlPicture *picture);

/* The MsLegendKeys of all its frames. */
uint32_t ms_html_picture_legend(const MsHtmlPicture *picture);
void ms_html_picture_write(const MsHtmlPicture *picture, GString *json);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsHtmlPicture, ms_html_picture_free)
