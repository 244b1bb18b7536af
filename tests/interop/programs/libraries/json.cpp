// Brings in the parsers, printers and exceptions of Debian's nlohmann/json.
#include <nlohmann/json.hpp>

std::string merged(const std::string &text, const std::string &patch)
{
    try {
        nlohmann::json document = nlohmann::json::parse(text);
        document.merge_patch(nlohmann::json::parse(patch));
        return nlohmann::json::from_cbor(nlohmann::json::to_cbor(document)).dump(2);
    } catch (const nlohmann::json::parse_error &error) {
        return "at byte " + std::to_string(error.byte);
    } catch (const std::exception &error) {
        return error.what();
    }
}
