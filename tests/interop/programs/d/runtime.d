// What LDC's code calls to throw and catch, since Debian has no D runtime for Windows. The classes
// themselves are the real ones, from LDC's object.d.
import core.stdc.stdlib : malloc;

private:

// The structures that describe a thrown type refer to each other by 32-bit addresses, which on x64
// count from a base that the throw names. They are all in one variable, which serves as that base.
struct Descriptor
{
    void*[2] unused;
    char[64] name = 0;
}

struct Catchable
{
    uint properties = 1; // a simple type: the pointer is copied
    uint descriptor;
    int[3] displacement = [0, -1, 0];
    uint size = Throwable.sizeof;
    uint copyConstructor;
}

struct ThrownType
{
    uint[3] unused;
    uint list; // the last field of the ThrowInfo
    uint count;
    uint[8] members;
    Catchable[8] catchables;
    Descriptor[8] descriptors;

    uint addressOf(void* part)
    {
        return cast(uint)(size_t.sizeof == 8 ? part - cast(void*)&this : cast(size_t) part);
    }

    void add(ClassInfo type)
    {
        descriptors[count].name[0] = 'D';
        foreach (i, letter; type.name)
            descriptors[count].name[i + 1] = letter;
        catchables[count].descriptor = addressOf(&descriptors[count]);
        members[count] = addressOf(&catchables[count]);
        list = addressOf(&count);
        count++;
    }
}

extern (Windows) void RaiseException(uint code, uint flags, uint count, const(void*)* arguments);

public extern (C):

void _d_throw_exception(Throwable thrown)
{
    enum cxxException = 0xE06D7363, noncontinuable = 1, magic = 0x19930520;
    ThrownType type;
    for (ClassInfo base = typeid(thrown); base; base = base.base)
        type.add(base);
    const(void*)[4] arguments = [cast(void*) magic, cast(void*)&thrown, cast(void*)&type, cast(void*)&type];
    RaiseException(cxxException, noncontinuable, size_t.sizeof == 8 ? 4 : 3, arguments.ptr);
}

Throwable _d_eh_enter_catch(Throwable* caught, ClassInfo) { return *caught; }
bool _d_enter_cleanup(void*) { return true; }
void _d_leave_cleanup(void*) {}
void* _d_allocclass(ClassInfo type) { return malloc(type.m_init.length); }
