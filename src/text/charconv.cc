/* text/charconv.cc - the C++ library's exact conversions of floats. */
extern "C" {
#include "text/charconv.h"
}

#include <charconv>
#include <cstdlib>
#include <string>

namespace
{

template <typename Real>
bool read(const char *text, size_t size, Real (*read_slowly)(const char *, char **), double *out)
{
    Real value;
    auto [end, problem] = std::from_chars(text, text + size, value);
    if (problem == std::errc() && end == text + size) {
        *out = value;
        return true;
    }

    /* from_chars takes no "0x", and gives neither infinity nor zero for what is out of range. */
    std::string terminated(text, size);
    char *stop;
    *out = read_slowly(terminated.c_str(), &stop);
    return stop == terminated.c_str() + size;
}

template <typename Real> size_t write(Real value, char *out)
{
    char *end = std::to_chars(out, out + 32, value, std::chars_format::scientific).ptr;
    if (out[1] != '.')
        end = std::to_chars(out, out + 32, value, std::chars_format::scientific, 1).ptr;
    return static_cast<size_t>(end - out);
}

} // namespace

bool vn_charconv_read(const char *text, size_t size, bool is_float, double *out)
{
    return is_float ? read(text, size, std::strtof, out) : read(text, size, std::strtod, out);
}

size_t vn_charconv_write(double value, bool is_float, char *out)
{
    return is_float ? write(static_cast<float>(value), out) : write(value, out);
}
