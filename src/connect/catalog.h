/* connect/catalog.h - spark.catalog's methods, which clients send as relations of one value. */
#ifndef VN_CONNECT_CATALOG_H
#define VN_CONNECT_CATALOG_H

#include "connect/message.h"
#include "session/session.h"

VN_MUST_USE vn_status vn_catalog_call(vn_query *query, const Pb__Catalog *call, vn_value *out);

#endif
