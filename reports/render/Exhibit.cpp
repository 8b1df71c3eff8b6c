#include "reports/render/Exhibit.h"

#include "reports/Outcome.h"

using namespace llvm;

namespace rafuzz {

json::Value toJSON(const Exhibit::Line &L) {
  return json::Object{{"text", jsonText(L.Text)},
                      {"note", jsonText(L.Note)},
                      {"guilty", L.IsGuilty},
                      {"label", L.IsLabel}};
}

bool fromJSON(const json::Value &Value, Exhibit::Line &L, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("text", L.Text) && Fields.map("note", L.Note) &&
         Fields.map("guilty", L.IsGuilty) && Fields.map("label", L.IsLabel);
}

json::Value toJSON(const Exhibit::Listing &L) {
  return json::Object{{"caption", jsonText(L.Caption)}, {"lines", L.Lines}};
}

bool fromJSON(const json::Value &Value, Exhibit::Listing &L, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("caption", L.Caption) &&
         Fields.map("lines", L.Lines);
}

json::Value toJSON(const ValueTrace::Cell &C) {
  return json::Object{{"value", jsonText(C.Value)}, {"wanted", C.IsWanted}};
}

bool fromJSON(const json::Value &Value, ValueTrace::Cell &C, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("value", C.Value) &&
         Fields.map("wanted", C.IsWanted);
}

json::Value toJSON(const ValueTrace::Row &R) {
  return json::Object{{"block", R.Block},
                      {"instruction", jsonText(R.Instruction)},
                      {"cells", R.Cells}};
}

bool fromJSON(const json::Value &Value, ValueTrace::Row &R, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("block", R.Block) &&
         Fields.map("instruction", R.Instruction) &&
         Fields.map("cells", R.Cells);
}

json::Value toJSON(const Exhibit &E) {
  return json::Object{{"command", jsonText(E.Command)},
                      {"before", E.Before},
                      {"after", E.After},
                      {"locations", E.Values.Locations},
                      {"rows", E.Values.Rows},
                      {"wrong_location", E.Values.WrongLocation},
                      {"wrong_body", jsonText(E.WrongBody)},
                      {"verifiable", E.IsVerifiable}};
}

bool fromJSON(const json::Value &Value, Exhibit &E, json::Path P) {
  json::ObjectMapper Fields(Value, P);
  return Fields && Fields.map("command", E.Command) &&
         Fields.map("before", E.Before) && Fields.map("after", E.After) &&
         Fields.map("locations", E.Values.Locations) &&
         Fields.map("rows", E.Values.Rows) &&
         Fields.map("wrong_location", E.Values.WrongLocation) &&
         Fields.map("wrong_body", E.WrongBody) &&
         Fields.mapOptional("verifiable", E.IsVerifiable) &&
         all_of(E.Values.Rows, [&](const ValueTrace::Row &Each) {
           return Each.Cells.size() == E.Values.Locations.size();
         });
}

} // namespace rafuzz
