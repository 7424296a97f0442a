#include <iostream>
#include <random>
#include <string>
#include <ctime>
using namespace std;
int main(){
random_device rd; default_random_engine e(rd());
uniform_int_distribution<int> d(1,3), p(0,4);
string prizes[5]={"a new car","a trip to Hawaii","a boat","a house","a pony"};

int win=d(e),pick,open; string prize=prizes[p(e)];
cout<<" ___   ___   ___\n|   | |   | |   |\n| 1 | | 2 | | 3 |\n|___| |___| |___|\nWhich door do you want? ";
cin>>pick; int first=pick;
do{open=d(e);}while(open==pick||open==win);
int other=6-pick-open;
cout<<"Let me show you a goat...\n ___   ___   ___\n";for(int i=1;i<=3;i++){if(i==open)cout<<"| G | ";else cout<<"| "<<i<<" | ";}cout<<"\n|___| |___| |___|\n";
cout<<"Swap doors? [Y/N] ";
char a; cin>>a; bool sw=(a=='y'||a=='Y');
if(sw) pick=other;
for(int i=1;i<=3;i++)cout<<(i==win?"| $ | ":"| G | ");cout<<endl;if(pick==win)cout<<"Congratulations! You won "<<prize<<"!\n";else cout<<"Sorry, you got a goat.\n";

return 0;
}
